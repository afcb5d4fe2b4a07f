import type { Camera } from "three";
import { setHidden } from "../hiddenProperty.js";
import type { ObjectSet } from "../ObjectSet.js";

/** What is known about one render to the G-buffer. Its camera carries it, since `compileAsync` may outlast any other state. */
export interface GBufferRender {
  /** The objects that get lines, or `undefined` for all. */
  outlined: ObjectSet | undefined;
  /** Faint ghosts have a render of their own, after that of the solid things, over the same depth. */
  subject: "solids" | "ghosts";
  /** Set by the handles if they have left a faint ghost out of the solid things. */
  hasGhosts?: boolean;
  hasFog: boolean;
  /** The values of `outlineLayout`. */
  uniforms: Float32Array;
}

/** The symbol is shared by every copy of the library, whose handles must all recognise such a render. */
const renderKey = Symbol.for("three-noir G-buffer render");

export const gBufferRenderOf = (camera: Camera | null): GBufferRender | undefined =>
  (camera as { [renderKey]?: GBufferRender } | null)?.[renderKey];

export function markGBufferRender(camera: Camera, render: GBufferRender): void {
  setHidden(camera, renderKey, render);
}
