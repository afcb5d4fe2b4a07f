import { Canvas } from "@react-three/fiber";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { Greyscale } from "three-noir/react";

/** Each part has a colour and some boxes, as a size and a position.
 * @type {Record<string, { color: string, boxes: [number, number, number, number, number, number][] }>} */
const parts = {
  cushions: {
    color: "#e8482c",
    boxes: [
      [1.15, 0.35, 1.2, -0.6, 0.72, 0.12],
      [1.15, 0.35, 1.2, 0.6, 0.72, 0.12],
    ],
  },
  back: {
    color: "#f0a020",
    boxes: [
      [1.15, 0.9, 0.3, -0.6, 1.3, -0.55],
      [1.15, 0.9, 0.3, 0.6, 1.3, -0.55],
    ],
  },
  frame: {
    color: "#1f7a8c",
    boxes: [
      [2.4, 0.25, 1.4, 0, 0.42, 0],
      [0.3, 0.9, 1.4, -1.35, 0.75, 0],
      [0.3, 0.9, 1.4, 1.35, 0.75, 0],
    ],
  },
  legs: {
    color: "#8a4a20",
    boxes: [-1.3, 1.3].flatMap((x) => [
      [0.14, 0.3, 0.14, x, 0.15, 0.55],
      [0.14, 0.3, 0.14, x, 0.15, -0.55],
    ]),
  },
};

function Sofa() {
  const [selected, setSelected] = useState("cushions");
  return Object.entries(parts).map(([name, { color, boxes }]) => (
    <Greyscale
      key={name}
      intensity={name === selected ? 0 : 1}
      lift={0.55}
      position-y={-0.8}
      onPointerDown={(event) => {
        event.stopPropagation();
        setSelected(name);
      }}
    >
      {boxes.map(([width, height, depth, x, y, z]) => (
        <mesh key={`${x} ${z}`} position={[x, y, z]}>
          <boxGeometry args={[width, height, depth]} />
          <meshStandardMaterial color={color} />
        </mesh>
      ))}
    </Greyscale>
  ));
}

// A narrow screen shows as much across.
const zoom = Math.min(1, innerWidth / innerHeight / 1.3);

createRoot(document.body.appendChild(document.createElement("div"))).render(
  <Canvas
    flat
    frameloop="demand"
    camera={{ position: [2.8, 1.9, 4.4], fov: 35, zoom }}
    style={{ height: "100vh" }}
  >
    <color attach="background" args={["#f6f3ee"]} />
    <hemisphereLight args={["white", "#666", 1.6]} />
    <directionalLight position={[1.5, 5, 3]} intensity={1.8} />
    <Sofa />
  </Canvas>,
);
