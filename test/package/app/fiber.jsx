// Mounts the recipe in recipe.tsx under StrictMode. `mount` changes its props, or takes it away.
import { Canvas } from "@react-three/fiber";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import * as recipe from "./recipe.tsx";

const [[name, Recipe]] = Object.entries(recipe);
const root = createRoot(document.body.appendChild(document.createElement("div")));
const square = (
  <mesh>
    <planeGeometry args={[4, 4]} />
    <meshBasicMaterial color="red" />
  </mesh>
);

window.mount = (props) =>
  root.render(
    <StrictMode>
      <Canvas flat style={{ height: innerHeight }}>
        {(name !== "Greyed" || !props) && square}
        {props && <Recipe {...props} {...(name === "Greyed" && { children: square })} />}
      </Canvas>
    </StrictMode>,
  );
