import { dot, Fn, inverseSqrt, length, smoothstep, vec2 } from "three/tsl";
import { lookConstants } from "../core/look/Look.js";
import { brightest, decodeLevel, encodeLevel, type Float, type Vec2, type Vec3 } from "./grey.js";

// The twins of shaders/film.glsl, which explains each step.

export function kept(color: Vec3, hue: Vec2, edge: Vec2): Float {
  const chroma = vec2(color.x.sub(color.y.add(color.z).mul(0.5)), color.y.sub(color.z).mul(Math.sqrt(0.75)));
  const colorfulness = length(chroma).add(1e-9);
  const saturation = colorfulness.div(brightest(color).add(lookConstants.keepDarkness));
  return smoothstep(edge.x, edge.y, dot(chroma, hue).div(colorfulness)).mul(
    smoothstep(lookConstants.keepStart, lookConstants.keepEnd, saturation),
  );
}

export function curve(level: Float, slope: Float): Float {
  const centered = level.mul(2).sub(1).toVar();
  const bend = inverseSqrt(slope.mul(slope).sub(1).mul(centered.mul(centered).saturate()).add(1));
  return slope.mul(0.5).mul(centered).mul(bend).add(0.5);
}

export const tone = /* @__PURE__ */ Fn(
  ([level, gain, slope]: [Float, Float, Float]): Float =>
    curve(gain.equal(1).select(level, encodeLevel(decodeLevel(level).mul(gain))), slope),
  { level: "float", gain: "float", slope: "float", return: "float" },
);

export function falloff(position: Vec2, vignette: Float): Float {
  const { vignetteStart, vignetteEnd } = lookConstants;
  return vignette.mul(smoothstep(vignetteStart, vignetteEnd, dot(position, position))).oneMinus();
}

export function grainWeight(level: Float): Float {
  return level.sub(level.mul(level)).saturate();
}
