import type { Renderer, RenderTarget } from "three/webgpu";
import type { Rectangle } from "../../core/stills/readFramebuffer.js";
import {
  canvasColorSpace,
  flipRows,
  lostGPU,
  readFramebuffer,
  requireContext,
} from "../../core/stills/readFramebuffer.js";
import { internalsOf } from "./renderer.js";

/** The WebGL 2 backend leaves a framebuffer bound during an asynchronous read, which breaks the user's own reads. */
export function unbindReadFramebuffer(renderer: Renderer): void {
  internalsOf(renderer).backend.state?.bindFramebuffer(WebGL2RenderingContext.READ_FRAMEBUFFER, null);
}

/** Reads a part of an 8-bit target at once. three's own read would let the scene move between tiles. */
export function readTarget(
  renderer: Renderer,
  target: RenderTarget,
  area: Rectangle,
  colorSpace: string,
): ImageData {
  const { backend } = internalsOf(renderer);
  const { device, gl } = backend;
  const { texture, textureGPU } = backend.get(target.texture);
  // A renderer draws nothing once it knows that its device is lost, so the target may never have been allocated.
  if (!texture && !textureGPU) throw lostGPU();
  if (device) return readTexture(device, texture, area, canvasColorSpace(colorSpace));

  const [bound, framebuffer] = [gl.getParameter(gl.READ_FRAMEBUFFER_BINDING), gl.createFramebuffer()];
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, textureGPU, 0);
  const image = readFramebuffer(gl, target, area, colorSpace);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
  gl.deleteFramebuffer(framebuffer);
  unbindReadFramebuffer(renderer);
  return image;
}

/** WebGPU's only synchronous read is through a canvas. */
function readTexture(
  device: GPUDevice,
  texture: GPUTexture,
  { x, y, width, height }: Rectangle,
  colorSpace: PredefinedColorSpace,
): ImageData {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("webgpu") as unknown as GPUCanvasContext;
  // The new texture takes the usage of the target's, which includes being copied to.
  context.configure({
    device,
    format: texture.format,
    usage: texture.usage,
    alphaMode: "premultiplied",
    colorSpace,
  });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToTexture({ texture, origin: [x, y] }, { texture: context.getCurrentTexture() }, [
    width,
    height,
  ]);
  device.queue.submit([encoder.finish()]);
  const copy = new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
    colorSpace,
  }) as OffscreenCanvasRenderingContext2D;
  copy.drawImage(canvas, 0, 0);
  context.unconfigure();
  return copy.getImageData(0, 0, width, height);
}

/** Reads a whole target of half floats, with its top row first. Its rows must fill a multiple of 256 bytes, or WebGPU pads them. */
export async function readHalfFloats(renderer: Renderer, target: RenderTarget): Promise<Uint16Array> {
  const { width, height } = target;
  await requireDevice(renderer);
  const reading = renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height);
  unbindReadFramebuffer(renderer);
  const values = (await reading.finally(() => requireDevice(renderer))) as Uint16Array;
  if (!internalsOf(renderer).backend.device) flipRows(values, height);
  return values;
}

/** Rejects if the renderer's device or context has been lost. A lost device ignores every command, but cannot map a buffer. */
export async function requireDevice(renderer: Renderer): Promise<void> {
  const { device, gl } = internalsOf(renderer).backend;
  if (!device) return requireContext(gl);
  const buffer = device.createBuffer({ size: 4, usage: GPUBufferUsage.MAP_READ });
  try {
    await buffer.mapAsync(GPUMapMode.READ);
  } catch {
    throw lostGPU();
  } finally {
    buffer.destroy();
  }
}
