/** A rectangle of pixels, measured from a picture's top left corner. */
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const canvasColorSpace = (colorSpace: string): PredefinedColorSpace =>
  colorSpace === "display-p3" ? colorSpace : "srgb";

export const lostGPU = (): Error => new Error("three-noir: the renderer's context was lost.");

export function requireContext(gl: WebGLRenderingContext): void {
  if (gl.isContextLost()) throw lostGPU();
}

/** Reverses the order of an image's rows, in place. GL reads the bottom row first. */
export function flipRows(data: Uint8ClampedArray | Uint16Array, rowCount: number): void {
  const length = data.length / rowCount;
  const row = data.slice(0, length);
  for (let top = 0, bottom = data.length - length; top < bottom; top += length, bottom -= length) {
    row.set(data.subarray(top, top + length));
    data.copyWithin(top, bottom, bottom + length).set(row, bottom);
  }
}

/** Reads a part of the bound GL framebuffer into an image, which has its top row first and takes straight alpha. */
export function readFramebuffer(
  gl: WebGLRenderingContext,
  framebuffer: { height: number },
  { x, y, width, height }: Rectangle,
  colorSpace: string,
): ImageData {
  requireContext(gl);
  const image = new ImageData(width, height, { colorSpace: canvasColorSpace(colorSpace) });
  const { data } = image;
  gl.readPixels(x, framebuffer.height - y - height, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  flipRows(data, height);
  if (gl.getContextAttributes()?.premultipliedAlpha) {
    for (let i = 3; i < data.length; i += 4) {
      const alpha = data[i];
      if (alpha === 255 || alpha === 0) continue;
      for (let channel = i - 3; channel < i; channel++) data[channel] *= 255 / alpha;
    }
  }
  return image;
}
