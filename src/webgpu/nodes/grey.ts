import { clamp, dot, Fn, float, If, max, min, mix, pow, step, vec3, vec4 } from "three/tsl";
import { oklabCones, oklabLightness } from "../../core/formulas/formulas.js";
import { srgb } from "../../core/srgb.js";
import type { Float, Mat4, Vec3, Vec4 } from "./uniforms.js";

// The twins of shaders/srgb.glsl and shaders/grey.glsl, which explain the arithmetic.
// The curves take no `select`, which TSL would turn into a branch for each channel.

function toSRGB(light: Float): Float {
  const curve = pow(light, 1 / srgb.gamma)
    .mul(1 + srgb.offset)
    .sub(srgb.offset);
  return min(light.mul(srgb.toeSlope), max(curve, srgb.toeEnd));
}

function toLinear(level: Float): Float {
  const curve = pow(level.mul(1 / (1 + srgb.offset)).add(srgb.offset / (1 + srgb.offset)), srgb.gamma);
  return mix(level.mul(1 / srgb.toeSlope), curve, step(srgb.toeEnd, level));
}

/** A shader function of one value, which works on each component alike. */
function componentWise<Value extends Float | Vec3>(
  type: string,
  apply: (value: Float) => Float,
): (value: Value) => Value {
  return Fn(([value]: [Float]) => apply(value), { value: type, return: type }) as never;
}

export const levelToSRGB = /* @__PURE__ */ componentWise<Float>("float", toSRGB);
export const levelToLinear = /* @__PURE__ */ componentWise<Float>("float", toLinear);
export const linearToSRGB = /* @__PURE__ */ componentWise<Vec3>("vec3", toSRGB);
export const sRGBToLinear = /* @__PURE__ */ componentWise<Vec3>("vec3", toLinear);

export const brightest = (color: Vec3): Float => max(color.x, max(color.y, color.z));
export const safeAlpha = (alpha: Float): Float => alpha.greaterThan(0).select(min(alpha, 1), float(1));

export function column(matrix: Mat4, index: number): Vec4 {
  return (matrix as unknown as { element(index: number): Vec4 }).element(index);
}

export const greyOf = /* @__PURE__ */ Fn(
  ([color, formula]: [Vec3, Mat4]): Float => {
    const [channels, mixed, first, second] = [0, 1, 2, 3].map((index) => column(formula, index));
    const maxValue = max(brightest(color), 1).toVar();
    const pairs = min(color, color.yzx).toVar();
    const grey = dot(vec4(color, min(pairs.x, pairs.y)), channels)
      .add(dot(pairs, mixed.xyz))
      .toVar();
    If(mixed.w.add(first.w).greaterThan(0), () => {
      const light = sRGBToLinear(color).toVar();
      const greys = vec3(0, dot(light, first.xyz), dot(light, second.xyz)).toVar();
      If(mixed.w.greaterThan(0), () => {
        const [long, medium, short] = oklabCones.map((cone) => pow(dot(light, vec3(...cone)), 1 / 3));
        const lightness = dot(vec3(long, medium, short), vec3(...oklabLightness)).toVar();
        greys.x.assign(lightness.mul(lightness).mul(lightness));
      });
      grey.addAssign(dot(min(linearToSRGB(max(greys, 0)), maxValue), vec3(mixed.w, first.w, second.w)));
    });
    return clamp(grey, 0, maxValue);
  },
  { color: "vec3", formula: "mat4", return: "float" },
);

export function blend(original: Vec3, result: Vec3, intensity: Float): Vec3 {
  return original.mul(intensity.oneMinus()).add(result.mul(intensity));
}
