import {
  clamp,
  dot,
  floor,
  fract,
  If,
  inverseSqrt,
  length,
  max,
  min,
  mix,
  smoothstep,
  step,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import { rec601 } from "../../core/formulas/formulas.js";
import { lookConstants } from "../../core/look/constants.js";
import type { LookUniforms } from "../../core/look/Look.js";
import { brightest, greyOf, levelToLinear, levelToSRGB } from "./grey.js";
import type { Float, Mat4, Struct, Vec2, Vec3 } from "./uniforms.js";
import { dust, scratches } from "./wear.js";

// The twins of shaders/look.glsl and shaders/noise.glsl, which explain each step. Call them inside an `Fn`.

export type LookStruct = Struct<LookUniforms>;

/** As the parameters of `noirApplyLook`. Each must be a variable, since several branches read it. */
export interface Pixel {
  position: Vec2;
  noise: Float;
  surroundings: Vec2;
  white: Float;
}

const luma = (color: Vec3): Float => dot(color, vec3(...rec601));
export const midtones = (level: Float): Float => level.sub(level.mul(level)).saturate();

function kept(look: LookStruct, color: Vec3): Float {
  const { keepStart, keepEnd, keepDarkness } = lookConstants;
  const chroma = vec2(
    color.x.sub(color.y.add(color.z).mul(0.5)),
    color.y.sub(color.z).mul(Math.sqrt(0.75)),
  ).toVar();
  const colorfulness = max(length(chroma), 1e-4).toVar();
  const others = look.otherHuesX.mul(chroma.x).add(look.otherHuesY.mul(chroma.y)).toVar();
  const nearest = max(dot(chroma, look.firstHue), max(others.x, brightest(others.yzw)));
  const top = brightest(color).toVar();
  const saturation = min(color.x, min(color.y, color.z)).div(max(top, 1e-4)).oneMinus();
  return look.keepAmount
    .mul(smoothstep(look.hueEdge.x, look.hueEdge.y, nearest.div(colorfulness)))
    .mul(smoothstep(keepStart, keepEnd, colorfulness.div(top.add(keepDarkness))))
    .mul(smoothstep(look.saturationEdge.x, look.saturationEdge.y, saturation));
}

function curve(level: Float, slope: Float): Float {
  const centered = level.mul(2).sub(1).toVar();
  const bend = inverseSqrt(slope.mul(slope).sub(1).mul(centered.mul(centered).saturate()).add(1));
  return slope.mul(0.5).mul(centered).mul(bend).add(0.5);
}

function vignette(look: LookStruct, offset: Vec2): Float {
  return look.vignette.mul(
    smoothstep(lookConstants.vignetteStart, lookConstants.vignetteEnd, dot(offset, offset)),
  );
}

export function grainCoordinate(look: LookStruct, position: Vec2): Vec2 {
  return look.grainOffset.add(look.grainAxes.xy.mul(position.x)).add(look.grainAxes.zw.mul(position.y));
}

export function hashNoise(coordinate: Vec2): Float {
  const cell = floor(coordinate).toVar();
  const within = coordinate.sub(cell).toVar();
  const scattered = fract(cell.xxyy.add(vec4(0, 1, 0, 1)).mul(vec4(1547, 1547, 1167, 1167).div(2048)));
  const sides = scattered
    .mul(vec4(37, 37, 43, 43))
    .add(9)
    .toVar();
  const sums = sides.xyxy.add(sides.zzww).toVar();
  const corners = fract(sums.mul(sums)).toVar();
  const row = mix(corners.xy, corners.zw, within.y).toVar();
  return mix(row.x, row.y, within.x).sub(0.5).mul(Math.SQRT1_2);
}

export function localLight(channel: Float, surroundings: Vec2): Float {
  const level = max(channel.add(surroundings.x), 0).toVar();
  return level.add(surroundings.y.mul(max(level.oneMinus(), 0)));
}

function tone(look: LookStruct, channel: Float, { surroundings, white }: Pixel): Float {
  const level = localLight(channel, surroundings).toVar();
  If(look.gain.notEqual(1), () => void level.assign(levelToSRGB(levelToLinear(level).mul(look.gain))));
  level.assign(clamp(level.sub(look.levels.x).mul(look.levels.y), 0, look.levels.z));
  level.assign(curve(level, look.slope));
  level.assign(mix(level, white, look.lift));
  return level;
}

function tint(look: LookStruct, color: Vec3, level: Float): Vec3 {
  const tinted = color.mul(mix(look.shadowTint, look.highlightTint, min(level, 1))).toVar();
  If(look.preserveLuminance.greaterThan(0), () => {
    const grey = luma(color).toVar();
    const chroma = tinted.sub(luma(tinted)).toVar();
    const room = max(brightest(color), 1)
      .sub(grey)
      .div(max(brightest(chroma), 1e-4));
    tinted.assign(mix(tinted, chroma.mul(min(room, 1)).add(grey), look.preserveLuminance));
  });
  return tinted;
}

export function monochrome(look: LookStruct, grey: Float, position: Vec2, noise: Float): Float {
  const level = curve(grey, look.slope).mul(vignette(look, position).oneMinus()).toVar();
  return level.add(look.grain.mul(noise).mul(midtones(level)));
}

export function applyLook(look: LookStruct, formula: Mat4, color: Vec3, pixel: Pixel): Vec3 {
  const { position, noise, white } = pixel;
  const grey = greyOf(color, formula).toVar();

  const result = vec4(tone(look, grey, pixel)).toVar();
  If(look.hasColor.greaterThan(0), () => {
    const { x, y, z } = mix(vec3(grey), color, max(look.saturation, kept(look, color))).toVar();
    const [red, green, blue] = [x, y, z].map((channel) => tone(look, channel, pixel));
    result.assign(vec4(red, green, blue, result.w));
  });

  const corner = vec4(look.vignetteColor, luma(look.vignetteColor)).mul(white);
  result.assign(
    mix(result, corner, vignette(look, position.sub(look.vignetteCenter).mul(look.vignetteScale))),
  );

  If(look.flicker.add(look.dust).add(look.scratches).greaterThan(0), () => {
    result.addAssign(max(result.sub(result.mul(result)), 0).mul(look.flicker.mul(look.lampSwing)));
    const mark = dust(look, position.mul(0.5).mul(look.frameSize)).add(scratches(look, position)).toVar();
    result.assign(mix(result, vec4(step(0, mark).mul(white)), min(mark.abs(), 1)));
  });

  return tint(look, max(result.xyz.add(look.grain.mul(noise).mul(midtones(result.w))), 0).toVar(), result.w);
}
