import type { Vector4, WebGLRenderer } from "three";
import { glClearColor } from "../rendererState.js";
import { listen } from "./hooks.js";

/**
 * Calls back before each colour clear with the GL clear colour, which may be edited in place. That is not always the
 * renderer's clear colour, nor in the target's colour space.
 */
export function onColorClear(
  renderer: WebGLRenderer,
  callback: (color: Vector4, clearsDepth: boolean) => void,
): void {
  const current = glClearColor(renderer);
  listen(renderer, "state.buffers.color.setClear", (setClear) => (r, g, b, alpha, premultiply) => {
    setClear(r, g, b, alpha, premultiply);
    const factor = premultiply ? alpha : 1;
    current.set(r * factor, g * factor, b * factor, alpha);
  });

  const setClear = ({ x, y, z, w }: Vector4): void =>
    renderer.state.buffers.color.setClear(x, y, z, w, false);
  listen(renderer, "clear", (clear) => (color = true, depth = true, stencil = true) => {
    const asked = current.clone();
    const edited = current.clone();
    if (color) callback(edited, depth);
    setClear(edited);
    clear(color, depth, stencil);
    setClear(asked);
  });
}
