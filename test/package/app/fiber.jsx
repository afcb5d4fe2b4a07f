// Mounts the recipe in recipe.tsx under StrictMode. `mount` changes its props, or takes it away.
import { Canvas } from "@react-three/fiber";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { WebGPURenderer } from "three/webgpu";
import * as recipe from "./recipe.tsx";

const [name, Recipe] = Object.entries(recipe)[0];
const root = createRoot(document.body.appendChild(document.createElement("div")));
const square = (
  <mesh>
    <planeGeometry args={[4, 4]} />
    <meshBasicMaterial color="red" />
  </mesh>
);

const webgpu = (parameters) => new WebGPURenderer(parameters).init();

window.mount = (props) =>
  root.render(
    <StrictMode>
      <Canvas flat style={{ height: innerHeight }} gl={name === "GreyWebGPU" ? webgpu : undefined}>
        {square}
        {props && <Recipe {...props} />}
      </Canvas>
    </StrictMode>,
  );
