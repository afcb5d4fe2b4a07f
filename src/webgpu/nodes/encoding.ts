import { dot, max, min, toneMapping, toneMappingExposure, vec3, vec4 } from "three/tsl";
import { NoToneMapping, type ToneMapping } from "three/webgpu";
import type { Encoding } from "../../core/Encoding.js";
import { emptyRecipe, Recipe } from "../../core/Recipe.js";
import { safeAlpha, toLinear, toSRGB } from "./pixel.js";
import type { Vec4 } from "./uniforms.js";
import { type Float, rowUniform, type Vec3 } from "./uniforms.js";

/** Converts between a buffer's values and the sRGB colour on the display, limited to `maxValue`. */
export interface ColorConverter {
  toDisplay(values: Vec3): Vec3;
  fromDisplay(color: Vec3): Vec3;
}

export function colorConverterOf(recipe: Recipe, read: () => Encoding, maxValue?: Float): ColorConverter {
  const limit = (light: Vec3): Vec3 => (maxValue ? min(light, maxValue) : light);
  const convert = (light: Vec3, firstRow: number): Vec3 => {
    if (!recipe.has("primaries")) return light;
    const [r, g, b] = [0, 1, 2].map((row) =>
      dot(rowUniform(firstRow + row, () => read().uniforms).xyz, light),
    );
    return vec3(r, g, b);
  };
  return {
    toDisplay(values) {
      const light = limit(max(convert(values, 0), 0));
      return (recipe.has("linear") ? toSRGB(light) : light).toVar();
    },
    fromDisplay: (color) => convert(limit(recipe.has("linear") ? toLinear(color) : color).toVar(), 3),
  };
}

/** Returns the recipe that adds one of three's tone mappings to a shader. */
export const toneMappingPart = (mapping: ToneMapping): Recipe =>
  mapping === NoToneMapping ? emptyRecipe : Recipe.of([mapping]);

export const toneMappingsIn = ({ parts }: Recipe): ToneMapping[] =>
  parts.filter((part) => typeof part === "number");

export function toneMapped(color: Vec4, mapping: ToneMapping, isPremultiplied: boolean): Vec4 {
  const alpha = isPremultiplied ? safeAlpha(color.w) : 1;
  const mapped = toneMapping(mapping, toneMappingExposure, vec4(color.xyz.div(alpha), 1)) as unknown as Vec4;
  return vec4(mapped.xyz.mul(alpha), color.w);
}
