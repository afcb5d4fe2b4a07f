import { dot, floor, If, min, vec3, vec4 } from "three/tsl";
import { rec601 } from "../../core/formulas/formulas.js";
import { type Pixel, toLinear, toSRGB } from "./pixel.js";
import type { Float, Vec2, Vec3, Vec4 } from "./uniforms.js";

// The TSL version of shaders/patterns.glsl, which has the explanations.

export interface Shades {
  darker: Vec3;
  base: Vec3;
  range: Vec3;
  fraction: Vec3;
}

export function shadesAround(tone: Vec4, intervals: Float): Shades {
  const level = tone.xyz.saturate().toVar();
  const [darker, base, range, fraction] = [vec3(0), vec3(0), vec3(1), toLinear(level)].map((each) =>
    each.toVar(),
  );
  If(intervals.notEqual(1), () => {
    darker.assign(min(floor(level.mul(intervals)), intervals.sub(1)).div(intervals));
    base.assign(toLinear(darker));
    range.assign(toLinear(darker.add(intervals.reciprocal())).sub(base));
    fraction.assign(fraction.sub(base).div(range).saturate());
  });
  return { darker, base, range, fraction };
}

export const framePixel = ({ position, frameSize }: Pixel): Vec2 => position.mul(0.5).add(0.5).mul(frameSize);

/** Returns the tone of the colour from `draw`, or the unchanged tone if `intervals` is 0. */
export function inShades(tone: Vec4, intervals: Float, draw: () => Vec3): Vec4 {
  const result = vec4(tone).toVar();
  If(intervals.notEqual(0), () => {
    const color = draw().toVar();
    result.assign(vec4(color, dot(color, vec3(...rec601))));
  });
  return result;
}

export const covered = ({ base, range }: Shades, lighter: Vec3): Vec3 =>
  toSRGB(base.add(range.mul(lighter.saturate())));
