import { expect } from "vitest";

/** RGBA bytes as the canvas holds them: premultiplied, with the bottom row first. */
export class Frame {
  constructor(data, width, height) {
    Object.assign(this, { data, width, height });
  }

  at(x = this.width >> 1, y = this.height >> 1) {
    const offset = 4 * (y * this.width + x);
    return [...this.data.subarray(offset, offset + 4)];
  }

  /** The middle pixel of each of `count` equal columns. */
  columns(count) {
    return Array.from({ length: count }, (_, i) => this.at(Math.floor(((i + 0.5) * this.width) / count)));
  }

  *pixels() {
    for (let y = 0; y < this.height; y++) for (let x = 0; x < this.width; x++) yield [this.at(x, y), x, y];
  }

  /** The largest distance from `expected(pixel, x, y)`, which may leave out alpha, or skip by returning nothing. */
  worstError(expected) {
    let worst = { error: Number.NEGATIVE_INFINITY };
    for (const [pixel, x, y] of this.pixels()) {
      const wanted = expected(pixel, x, y);
      if (!wanted) continue;
      const error = Math.max(...wanted.map((level, i) => Math.abs(Math.round(level) - pixel[i])));
      if (!(error <= worst.error)) worst = { error, x, y, pixel, wanted };
    }
    return worst;
  }

  /** The widest gap between the channels of one pixel: 0 if the frame is grey. */
  get colorfulness() {
    let widest = 0;
    for (const [[r, g, b]] of this.pixels()) widest = Math.max(widest, Math.max(r, g, b) - Math.min(r, g, b));
    return widest;
  }

  get greens() {
    return this.data.filter((_, i) => i % 4 === 1);
  }
}

/** `expected` is another frame, or a function as for `worstError`. */
export function expectFrame(frame, expected, tolerance, label = "") {
  const worst = frame.worstError(expected instanceof Frame ? (_, x, y) => expected.at(x, y) : expected);
  expect(worst.error, "no pixel was compared").toBeGreaterThanOrEqual(0);
  expect(worst.error, `${label} ${JSON.stringify(worst)}`).toBeLessThanOrEqual(tolerance);
}

/** `expected` is a grey level, or three or four channels. */
export function expectPixel(pixel, expected, tolerance = 1) {
  const wanted = typeof expected === "number" ? [expected, expected, expected] : expected;
  expectFrame(new Frame(Uint8Array.from(pixel), 1, 1), () => wanted, tolerance);
}

export function expectColumns(frame, expected, tolerance = 1) {
  for (const [i, pixel] of frame.columns(expected.length).entries())
    expectPixel(pixel, expected[i], tolerance);
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function readWebGL(gl) {
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const data = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  expect(gl.getError(), "GL error").toBe(gl.NO_ERROR);
  return new Frame(data, width, height);
}

/** Reads a 2D canvas. Unlike a frame from GL, it is not premultiplied. */
export function frameOf(canvas) {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  const flipped = new Uint8Array(data.length);
  for (let y = 0; y < height; y++)
    flipped.set(data.subarray(4 * width * y, 4 * width * (y + 1)), 4 * width * (height - 1 - y));
  return new Frame(flipped, width, height);
}
