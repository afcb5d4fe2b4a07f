import { createRoot, type RootState, useThree } from "@react-three/fiber";
import { createElement, Fragment, type ReactNode, useEffect } from "react";
import { NoToneMapping, type Scene } from "three";
import { camera } from "../scene.js";
import type { Drawing, WebGLDrawings } from "./WebGLDrawings.js";

function Mounted({ onMount }: { onMount(state: RootState): void }): null {
  const state = useThree();
  useEffect(() => onMount(state), [onMount, state]);
  return null;
}

/** Draws a scene and some components through react-three-fiber's own frame loop. */
export async function reactDrawing(
  drawings: WebGLDrawings,
  scene: Scene,
  children: ReactNode,
): Promise<Drawing> {
  const gl = drawings.addRenderer();
  const { width, height } = gl.domElement;
  const root = createRoot(gl.domElement);
  await root.configure({
    gl,
    scene,
    camera: camera.clone(),
    dpr: 1,
    frameloop: "never",
    size: { width, height, top: 0, left: 0 },
  });
  const { advance } = await new Promise<RootState>((onMount) =>
    root.render(createElement(Fragment, null, children, createElement(Mounted, { onMount }))),
  );
  gl.toneMapping = NoToneMapping;
  return drawings.on(gl, () => advance(performance.now() / 1000));
}
