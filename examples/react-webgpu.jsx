import { Canvas, useThree } from "@react-three/fiber";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { WebGPURenderer } from "three/webgpu";
import { Greyscale, Noir } from "three-noir/tsl/react";

const colors = ["#20a0e0", "#e02020", "#f0b020"];

function Knots() {
  const [kept, setKept] = useState(colors[1]);
  // A narrow screen shows as much across.
  const scale = useThree(({ size }) => Math.min(1, size.width / size.height / 1.6));
  return colors.map((color, i) => (
    <Greyscale
      key={color}
      intensity={color === kept ? 0 : 1}
      pattern="dots"
      scale={scale}
      position-x={2.2 * scale * (i - 1)}
    >
      <mesh rotation-y={0.4 * (1 - i)} onPointerDown={() => setKept(color)}>
        <torusKnotGeometry args={[0.55, 0.24, 128, 24]} />
        <meshStandardMaterial color={color} roughness={0.35} />
      </mesh>
    </Greyscale>
  ));
}

createRoot(document.body.appendChild(document.createElement("div"))).render(
  <Canvas
    flat
    frameloop="demand"
    gl={({ canvas }) =>
      new WebGPURenderer({ canvas: /** @type {HTMLCanvasElement} */ (canvas), antialias: true }).init()
    }
    camera={{ position: [0, 0, 6.5], fov: 40 }}
    style={{ height: "100vh" }}
  >
    <color attach="background" args={["white"]} />
    <hemisphereLight args={["white", "#444", 1.5]} />
    <directionalLight position={[-2, 4, 3]} intensity={3} />
    <Knots />
    <Noir saturation={1} vignette={0.3} paperColor="#f4ecd8" />
  </Canvas>,
);
