import { clamp, dot, Fn, float, If, max, min, pow, vec3 } from "three/tsl";
import type { Node } from "three/webgpu";
import { methods, oklabCones } from "../core/formulas/formulas.js";
import { srgb } from "../core/srgb.js";

// The twins of shaders/srgb.glsl, shaders/formulas.glsl and noirCoverage, which explain the arithmetic.

export type Float = Node<"float">;
export type Vec2 = Node<"vec2">;
export type Vec3 = Node<"vec3">;
export type Vec4 = Node<"vec4">;

export const encodeLevel = /* @__PURE__ */ Fn(
  ([light]: [Float]): Float => {
    const curve = pow(light, 1 / srgb.gamma)
      .mul(1 + srgb.offset)
      .sub(srgb.offset);
    return light.greaterThan(srgb.toeEnd / srgb.toeSlope).select(curve, light.mul(srgb.toeSlope));
  },
  { light: "float", return: "float" },
);

export const decodeLevel = /* @__PURE__ */ Fn(
  ([encoded]: [Float]): Float => {
    const curve = pow(encoded.add(srgb.offset).div(1 + srgb.offset), srgb.gamma);
    return encoded.greaterThan(srgb.toeEnd).select(curve, encoded.div(srgb.toeSlope));
  },
  { encoded: "float", return: "float" },
);

export function perChannel(color: Vec3, step: (level: Float) => Float): Vec3 {
  return vec3(step(color.x), step(color.y), step(color.z));
}

export const encode = (light: Vec3): Vec3 => perChannel(light, encodeLevel);
export const decode = (encoded: Vec3): Vec3 => perChannel(encoded, decodeLevel);
export const brightest = (color: Vec3): Float => max(color.x, max(color.y, color.z));
export const coverageOf = (alpha: Float): Float => alpha.greaterThan(0).select(alpha, float(1));

export const greyOf = /* @__PURE__ */ Fn(
  ([color, formula]: [Vec3, Vec4]): Float => {
    const level = dot(color, formula.xyz).toVar();
    If(formula.w.notEqual(methods.blend), () => {
      const top = brightest(color).toVar();
      If(formula.w.equal(methods.linear), () => {
        level.assign(encodeLevel(max(dot(decode(color), formula.xyz), 0)));
      })
        .ElseIf(formula.w.equal(methods.oklab), () => {
          const light = decode(color).toVar();
          const [long, medium, short] = oklabCones.map((cone) => pow(dot(light, vec3(...cone)), 1 / 3));
          const lightness = dot(vec3(long, medium, short), formula.xyz).toVar();
          level.assign(encodeLevel(lightness.mul(lightness).mul(lightness)));
        })
        .ElseIf(formula.w.equal(methods.lightness), () => {
          level.assign(top.add(min(color.x, min(color.y, color.z))).mul(0.5));
        })
        .ElseIf(formula.w.equal(methods.value), () => {
          level.assign(top);
        });
      level.assign(clamp(level, 0, max(top, 1)));
    });
    return level;
  },
  { color: "vec3", formula: "vec4", return: "float" },
);

/** Not `mix`: at 1 this form gives `to` to the last bit. */
export function blend(from: Vec3, to: Vec3, amount: Float): Vec3 {
  return from.mul(amount.oneMinus()).add(to.mul(amount));
}

export function fade(color: Vec3, formula: Vec4, amount: Float): Vec3 {
  return blend(color, vec3(greyOf(color, formula)), amount);
}

/** `fade` on linear light, which is first clamped to `ceiling`. */
export function fadeLight(light: Vec3, formula: Vec4, amount: Float, ceiling: Float | number): Vec3 {
  return decode(fade(encode(clamp(light, 0, ceiling).toVar()).toVar(), formula, amount).toVar());
}
