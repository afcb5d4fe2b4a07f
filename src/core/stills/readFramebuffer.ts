export const canvasColorSpace = (colorSpace: string): PredefinedColorSpace =>
  colorSpace === "display-p3" ? colorSpace : "srgb";

export const lostGPU = (): Error =>
  new Error("three-noir: the renderer's context was lost while rendering a still.");

export function requireContext(gl: WebGLRenderingContext): void {
  if (gl.isContextLost()) throw lostGPU();
}

/** Copies the bound GL framebuffer to a canvas, which has its top row first and takes straight alpha. */
export function readFramebuffer(
  gl: WebGL2RenderingContext,
  canvas: OffscreenCanvas,
  colorSpace: string,
): void {
  requireContext(gl);
  const { width, height } = canvas;
  const settings = { colorSpace: canvasColorSpace(colorSpace), willReadFrequently: true };
  const image = new ImageData(width, height, settings);
  const { data } = image;
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  if (gl.getContextAttributes()?.premultipliedAlpha) {
    for (let i = 0; i < data.length; i += 4) {
      if (data[i + 3] % 255 > 0)
        for (let channel = 0; channel < 3; channel++) data[i + channel] *= 255 / data[i + 3];
    }
  }
  const context = canvas.getContext("2d", settings) as OffscreenCanvasRenderingContext2D;
  context.putImageData(image, 0, 0);
  context.globalCompositeOperation = "copy";
  context.setTransform(1, 0, 0, -1, 0, height);
  context.drawImage(canvas, 0, 0);
}
