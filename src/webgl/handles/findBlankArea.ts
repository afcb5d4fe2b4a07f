import { RGBAFormat, SRGBColorSpace, UnsignedByteType, Vector4, type WebGLRenderer } from "three";
import { areaOf } from "../../core/handles/ClearRecord.js";
import { linearToSRGB } from "../../core/srgb.js";
import { isOnScreen } from "../internals/destination.js";
import { withResolvedSamples } from "../internals/framebuffers.js";
import { currentSize, hasHDRCanvas, isFloatTexture } from "../rendererState.js";

/**
 * Returns the area in which the bound target contains only `color`: everywhere, just `area`, or nowhere. It reads back
 * every pixel, which is the only way to detect a clear that was missed, so call it once per target.
 */
export function findBlankArea(renderer: WebGLRenderer, color: Vector4, area: Vector4): Vector4 {
  const target = renderer.getRenderTarget();
  const isFloat = target ? isFloatTexture(target.texture) : hasHDRCanvas(renderer);
  const isReadable =
    !target ||
    (target.texture.format === RGBAFormat && (isFloat || target.texture.type === UnsignedByteType));
  if (!isReadable) return new Vector4();

  const gl = renderer.getContext();
  const { width, height } = currentSize(renderer);
  const pixels = new (isFloat ? Float32Array : Uint8Array)(4 * width * height);
  withResolvedSamples(renderer, () =>
    gl.readPixels(0, 0, width, height, gl.RGBA, isFloat ? gl.FLOAT : gl.UNSIGNED_BYTE, pixels),
  );

  const isEncodedByGL = !isFloat && !isOnScreen(renderer) && target?.texture.colorSpace === SRGBColorSpace;
  const expected = color.toArray().map((value, i) => (isEncodedByGL && i < 3 ? linearToSRGB(value) : value));
  const scale = isFloat ? 1 : 1 / 255;
  const isBlank = ({ x: left, y: bottom, z: right, w: top }: Vector4): boolean => {
    for (let y = Math.max(bottom, 0); y < Math.min(top, height); y++) {
      for (let i = 4 * Math.max(left, 0); i < 4 * Math.min(right, width); i++) {
        if (!(Math.abs(scale * pixels[4 * y * width + i] - expected[i % 4]) < 1 / 255)) return false;
      }
    }
    return true;
  };
  return [areaOf(), area].find(isBlank) ?? new Vector4();
}
