import { dot, If, max, min, toneMapping, toneMappingExposure, vec3, vec4 } from "three/tsl";
import type { Encoding } from "../../core/Encoding.js";
import type { Recipe } from "../../core/Recipe.js";
import { undoToneMapping } from "./inverseToneMapping.js";
import { toLinear, toSRGB } from "./pixel.js";
import type { Float, Vec3, Vec4 } from "./uniforms.js";
import { rowUniform } from "./uniforms.js";
/** Converts between a buffer's values and the sRGB colour on the display, limited to `maxValue`. */
export interface ColorConverter {
  toDisplay(values: Vec3): Vec3;
  fromDisplay(color: Vec3): Vec3;
}

/** Returns the tone mapping in a recipe, as a function of linear light. */
export function toneMapperOf(recipe: Recipe): ((light: Vec3) => Vec3) | undefined {
  const mapping = recipe.parts.find((part) => typeof part === "number");
  return mapping
    ? (light) => (toneMapping(mapping, toneMappingExposure, vec4(light, 1)) as unknown as Vec4).xyz
    : undefined;
}

/** Applies `change` to a colour, unless a uniform flag is 1. */
function unless(flag: Float | undefined, color: Vec3, change: (color: Vec3) => Vec3): Vec3 {
  if (!flag) return change(color);
  const result = vec3(color).toVar();
  If(flag.equal(0), () => void result.assign(change(result)));
  return result;
}

export interface BufferTraits {
  maxValue?: Float;
  /** 1 if the buffer's values are tone mapped already. */
  isToneMapped?: Float;
}

export function colorConverterOf(
  recipe: Recipe,
  read: () => Encoding,
  { maxValue, isToneMapped }: BufferTraits = {},
): ColorConverter {
  const mapping = recipe.parts.find((part) => typeof part === "number");
  const mapTones = toneMapperOf(recipe);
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
      const mapped = mapTones ? unless(isToneMapped, values, mapTones) : values;
      const light = limit(max(convert(mapped, 0), 0));
      return (recipe.has("linear") ? toSRGB(light) : light).toVar();
    },
    fromDisplay(color) {
      const light = convert(limit(recipe.has("linear") ? toLinear(color) : color).toVar(), 3);
      return mapping ? unless(isToneMapped, light, (mapped) => undoToneMapping(mapping, mapped)) : light;
    },
  };
}
