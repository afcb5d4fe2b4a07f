import { Canvas, useThree } from "@react-three/fiber";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { Greyscale } from "three-noir/react";

/** A box with round corners, and its mirror image. @type {(size: number[], at: number[], tilt?: number) => import("three").BufferGeometry[]} */
const pair = ([width, height, depth], [x, y, z], tilt = 0) =>
  [-x, x].map((across) =>
    new RoundedBoxGeometry(width, height, depth, 5, 0.13).rotateX(tilt).translate(across, y, z),
  );

const parts = [
  { color: "#e8482c", shapes: pair([1.2, 0.32, 1.25], [0.6, 0.72, 0.14]) },
  { color: "#f0a020", shapes: pair([1.18, 0.85, 0.32], [0.6, 1.25, -0.38], -0.2) },
  { color: "#7a4cc0", shapes: pair([0.55, 0.55, 0.2], [0.85, 1.12, -0.06], -0.45) },
  {
    color: "#1f7a8c",
    shapes: [...pair([0.3, 0.88, 1.5], [1.35, 0.74, 0]), ...pair([2, 0.28, 1.44], [0.4, 0.44, 0])],
  },
  { color: "#8a4a20", shapes: [0.55, -0.55].flatMap((z) => pair([0.1, 0.4, 0.1], [1.3, 0.2, z], -0.3 * z)) },
];

function Sofa() {
  const [selected, setSelected] = useState(parts[0].color);
  // A narrow screen shows as much across.
  const scale = useThree(({ size }) => Math.min(1, size.width / size.height / 1.3));
  return (
    <group scale={scale} position-y={-0.75 * scale}>
      {parts.map(({ color, shapes }) => (
        <Greyscale
          key={color}
          intensity={color === selected ? 0 : 1}
          clay={1}
          onPointerDown={(event) => {
            event.stopPropagation();
            setSelected(color);
          }}
        >
          {shapes.map((shape) => (
            <mesh key={shape.id} geometry={shape} castShadow receiveShadow>
              <meshStandardMaterial color={color} />
            </mesh>
          ))}
        </Greyscale>
      ))}
      <mesh rotation-x={-Math.PI / 2} receiveShadow>
        <planeGeometry args={[12, 12]} />
        <shadowMaterial opacity={0.2} />
      </mesh>
    </group>
  );
}

createRoot(document.body.appendChild(document.createElement("div"))).render(
  <Canvas
    flat
    shadows="percentage"
    frameloop="demand"
    camera={{ position: [2.8, 1.7, 4.6], fov: 32 }}
    style={{ height: "100vh" }}
  >
    <color attach="background" args={["#f6f3ee"]} />
    <hemisphereLight args={["white", "#555", 1.5]} />
    <directionalLight
      position={[-3, 5, 3.5]}
      intensity={2.2}
      castShadow
      shadow-mapSize={[2048, 2048]}
      shadow-radius={6}
      shadow-normalBias={0.03}
    />
    <Sofa />
  </Canvas>,
);
