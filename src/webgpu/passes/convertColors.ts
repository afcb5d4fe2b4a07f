import { screenUV, texture } from "three/tsl";
import type { DataTexture, Renderer } from "three/webgpu";
import type { NoirProperties } from "../../core/look/options.js";
import { noScene } from "../../core/passes/ViewportTable.js";
import { readHalfFloats } from "../internals/readback.js";
import { NodePass } from "./NodePass.js";
import { QuadDraw } from "./QuadDraw.js";

/** The `ConvertColors` of a `WebGPURenderer`. */
export async function convertColors(
  renderer: Renderer,
  look: NoirProperties,
  colors: DataTexture,
): Promise<Uint16Array> {
  await renderer.init();
  const { width, height } = colors.image;
  const pass = new NodePass(texture(colors, screenUV), look);
  const draw = new QuadDraw(() => pass.colorNode(pass.recipe));
  try {
    pass.update(renderer, { width, height }, noScene);
    draw.render(renderer, width, height);
    return await readHalfFloats(renderer, draw.target);
  } finally {
    for (const owned of [pass, draw]) owned.dispose();
  }
}
