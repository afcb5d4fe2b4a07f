import { dot, max, min, toneMapping, toneMappingExposure, vec3, vec4 } from "three/tsl";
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

export function colorConverterOf(recipe: Recipe, read: () => Encoding, maxValue?: Float): ColorConverter {
  const mapping = recipe.parts.find((part) => typeof part === "number");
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
      const mapped = mapping
        ? (toneMapping(mapping, toneMappingExposure, vec4(values, 1)) as unknown as Vec4).xyz
        : values;
      const light = limit(max(convert(mapped, 0), 0));
      return (recipe.has("linear") ? toSRGB(light) : light).toVar();
    },
    fromDisplay(color) {
      const light = convert(limit(recipe.has("linear") ? toLinear(color) : color).toVar(), 3);
      return mapping ? undoToneMapping(mapping, light) : light;
    },
  };
}
