import type { Texture, Vector2, Vector3, Vector4 } from "three";
import { If, ivec2, max, min, mix, screenUV, texture, uniform, uv, vec2, vec3, vec4 } from "three/tsl";
import type { Node, PassNode, TextureNode } from "three/webgpu";
import { type Look, paths } from "../core/look/Look.js";
import { hdrCeiling } from "../core/srgb.js";
import { curve, falloff, grainWeight, kept, tone } from "./film.js";
import {
  blend,
  coverageOf,
  decode,
  decodeLevel,
  encode,
  type Float,
  greyOf,
  perChannel,
  type Vec2,
  type Vec3,
  type Vec4,
} from "./grey.js";

// The twins of shaders/look.glsl and shaders/input.glsl. Call them inside an `Fn`.

type Inputs = Look["inputs"];
type NodeFor<Value> = Value extends Vector4
  ? Vec4
  : Value extends Vector3
    ? Vec3
    : Value extends Vector2
      ? Vec2
      : Float;
export type LookUniforms = { [Name in keyof Inputs]: NodeFor<Inputs[Name]> };

export function lookUniforms(inputs: Inputs): LookUniforms {
  const names = Object.keys(inputs) as (keyof Inputs)[];
  const live = (name: keyof Inputs): Node =>
    uniform(inputs[name] as number).onRenderUpdate(() => inputs[name] as number);
  return Object.fromEntries(names.map((name) => [name, live(name)])) as LookUniforms;
}

function unfiltered(input: Node): Vec4 | undefined {
  const source = (input as PassNode).isPassNode
    ? (input as PassNode).getTextureNode()
    : (input as TextureNode);
  if (!source.isTextureNode) return undefined;
  const size = vec2(source.size(0 as never) as never);
  return source.load(ivec2(vec2((source.uvNode as Vec2 | null) ?? uv()).mul(size)));
}

/** The input as an encoded colour that is finite and not premultiplied, and its alpha. */
export function readInput(input: Node): { color: Vec3; alpha: Float } {
  const texel = vec4(input as Vec4).toVar();
  If(texel.x.add(texel.y).add(texel.z).add(texel.w).abs().lessThan(hdrCeiling), () => {
    texel.assign(max(texel, 0));
  }).Else(() => {
    const exact = (unfiltered(input) ?? texel).toVar();
    const finite = (channel: Float): Float => channel.greaterThan(0).select(min(channel, hdrCeiling), 0);
    texel.assign(vec4(perChannel(exact.xyz, finite), finite(exact.w)));
  });
  return { color: encode(texel.xyz.div(coverageOf(texel.w)).toVar()).toVar(), alpha: texel.w };
}

/** Encoded colour in, linear light out. */
export function printLook(color: Vec3, inputs: LookUniforms, grainSheet: Texture): Vec3 {
  const { path, grainAxes, grainOffset } = inputs;
  const grey = greyOf(color, inputs.formula).toVar();
  // Upwards, as in WebGL, so that a seed gives the same grain.
  const position = screenUV.mul(vec2(2, -2)).add(vec2(-1, 1)).toVar();
  const grainAt = (level: Float): Float => {
    const onSheet = grainOffset.add(grainAxes.xy.mul(position.x)).add(grainAxes.zw.mul(position.y));
    return texture(grainSheet, onSheet, 0).x.sub(0.5).mul(inputs.grain).mul(grainWeight(level));
  };

  const print = vec3(0).toVar();
  If(path.lessThanEqual(paths.monochrome), () => {
    If(path.equal(paths.monochrome), () => {
      const level = curve(grey, inputs.slope).mul(falloff(position, inputs.vignette)).toVar();
      grey.assign(level.add(grainAt(level)));
    });
    print.assign(vec3(decodeLevel(max(grey, 0))));
  }).Else(() => {
    const shade = falloff(position, inputs.vignette).toVar();
    const toned = (channel: Float): Float => tone(channel, inputs.gain, inputs.slope).mul(shade);
    const level = toned(grey).toVar();
    print.assign(vec3(level));
    If(path.equal(paths.color), () => {
      const survival = max(inputs.saturation, kept(color, inputs.keepHue, inputs.keepEdge));
      print.assign(perChannel(mix(vec3(grey), color, survival).toVar(), toned));
    });
    const tint = mix(inputs.shadowTint, inputs.highlightTint, min(level, 1));
    print.assign(decode(blend(color, max(print.add(grainAt(level)), 0).mul(tint), inputs.intensity).toVar()));
  });
  return print;
}
