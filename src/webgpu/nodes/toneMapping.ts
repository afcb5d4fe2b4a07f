import { toneMapping, toneMappingExposure, vec4 } from "three/tsl";
import { NoToneMapping, type ToneMapping } from "three/webgpu";
import { emptyRecipe, Recipe } from "../../core/Recipe.js";
import { safeAlpha } from "./pixel.js";
import type { Vec4 } from "./uniforms.js";

/** The part that puts one of three's tone mappings into a shader. */
export const toneMappingPart = (mapping: ToneMapping): Recipe =>
  mapping === NoToneMapping ? emptyRecipe : Recipe.of(`toneMapping${mapping}`);

export const toneMappingsIn = ({ names }: Recipe): ToneMapping[] =>
  names.flatMap((name) => name.match(/(?<=^toneMapping)\d+/g) ?? []).map(Number) as ToneMapping[];

export function toneMapped(color: Vec4, mapping: ToneMapping, isPremultiplied: boolean): Vec4 {
  const alpha = isPremultiplied ? safeAlpha(color.w) : 1;
  const mapped = toneMapping(mapping, toneMappingExposure, vec4(color.xyz.div(alpha), 1)) as unknown as Vec4;
  return vec4(mapped.xyz.mul(alpha), color.w);
}
