import type { Renderer, RenderTarget } from "three/webgpu";
import {
  canvasColorSpace,
  lostGPU,
  readFramebuffer,
  requireContext,
} from "../../core/stills/readFramebuffer.js";
import { internalsOf } from "./renderer.js";

/** The WebGL 2 backend leaves a framebuffer bound during an asynchronous read, which breaks the user's own reads. */
export function unbindReadFramebuffer(renderer: Renderer): void {
  internalsOf(renderer).backend.state?.bindFramebuffer(WebGL2RenderingContext.READ_FRAMEBUFFER, null);
}

/** Copies an 8-bit target to a canvas of its size at once. three's own read would let the scene move between tiles. */
export function copyToCanvas(renderer: Renderer, target: RenderTarget, canvas: OffscreenCanvas): void {
  const { backend } = internalsOf(renderer);
  const { device, gl } = backend;
  const { texture, textureGPU } = backend.get(target.texture);
  // A renderer draws nothing once it knows that its device is lost, so the target may never have been allocated.
  if (!texture && !textureGPU) throw lostGPU();
  if (device) {
    const context = canvas.getContext("webgpu") as unknown as GPUCanvasContext;
    const colorSpace = canvasColorSpace(renderer.outputColorSpace);
    // The new texture takes the usage of the target's, which includes being copied to.
    context.configure({
      device,
      format: texture.format,
      usage: texture.usage,
      alphaMode: "premultiplied",
      colorSpace,
    });
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToTexture({ texture }, { texture: context.getCurrentTexture() }, [
      canvas.width,
      canvas.height,
    ]);
    device.queue.submit([encoder.finish()]);
    return;
  }
  const [bound, framebuffer] = [gl.getParameter(gl.READ_FRAMEBUFFER_BINDING), gl.createFramebuffer()];
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, textureGPU, 0);
  readFramebuffer(gl, canvas, renderer.outputColorSpace);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
  gl.deleteFramebuffer(framebuffer);
  unbindReadFramebuffer(renderer);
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
