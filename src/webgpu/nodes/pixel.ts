import { dot, Fn, float, fract, max, min, mix, pow, step, vec2, vec4 } from "three/tsl";
import type { Node } from "three/webgpu";
import { srgb } from "../../core/srgb.js";
import type { Float, Vec2, Vec3, Vec4 } from "./uniforms.js";

// The TSL version of shaders/pixel.glsl, which has the explanations.

export interface Surface {
  exists: Node<"bool">;
  point: Vec3;
  dx: Vec3;
  dy: Vec3;
  stretch: Vec3;
}

/** The inputs of a step. Each field must be a variable or a constant, since several branches may read it. */
export interface Pixel {
  color: Vec3;
  white: Float;
  position: Vec2;
  frameSize: Vec2;
  blurred: Vec4;
  line: Float;
  invertedLine: Float;
  kept: Vec4;
  surface?: Surface;
}

export function pixelOf(color: Vec3): Pixel {
  return {
    color,
    white: float(1),
    position: vec2(0),
    frameSize: vec2(1),
    blurred: vec4(0),
    line: float(0),
    invertedLine: float(0),
    kept: vec4(0),
  };
}

// The two curves avoid `select`, which TSL would turn into a branch for each channel.

export const toneToSRGB = /* @__PURE__ */ Fn(
  ([light]: [Vec4]): Vec4 => {
    const curve = pow(light, vec4(1 / srgb.gamma)).mul(1 + srgb.offset);
    return min(light.mul(srgb.toeSlope), max(curve.sub(srgb.offset), srgb.toeEnd));
  },
  { light: "vec4", return: "vec4" },
);

export const toneToLinear = /* @__PURE__ */ Fn(
  ([color]: [Vec4]): Vec4 => {
    const curve = pow(
      color.mul(1 / (1 + srgb.offset)).add(srgb.offset / (1 + srgb.offset)),
      vec4(srgb.gamma),
    );
    return mix(color.mul(1 / srgb.toeSlope), curve, step(vec4(srgb.toeEnd), color));
  },
  { color: "vec4", return: "vec4" },
);

export const toSRGB = (light: Vec3): Vec3 => toneToSRGB(vec4(light, 0)).xyz;
export const toLinear = (color: Vec3): Vec3 => toneToLinear(vec4(color, 0)).xyz;
export const brightest = (color: Vec3): Float => max(color.x, max(color.y, color.z));
export const ceiling = (color: Vec3): Float => max(brightest(color), 1);
export const midtones = (tone: Vec4): Vec4 => tone.sub(tone.mul(tone)).saturate();
export const safeAlpha = (alpha: Float): Float => alpha.greaterThan(0).select(min(alpha, 1), float(1));

export function deband({ position, frameSize }: Pixel, depth: Vec4): Vec4 {
  const noise = fract(dot(position.mul(frameSize), vec2(0.37743883, 0.28492015))).sub(0.5);
  return min(depth, 0.98 / 255).mul(noise);
}

export function blend(original: Vec3, result: Vec3, fraction: Float): Vec3 {
  return original.mul(fraction.oneMinus()).add(result.mul(fraction));
}
