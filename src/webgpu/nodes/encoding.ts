import { dot, max, min, vec3 } from "three/tsl";
import type { Encoding } from "../../core/Encoding.js";
import type { Recipe } from "../../core/Recipe.js";
import { toLinear, toSRGB } from "./pixel.js";
import { type Float, rowUniform, type Vec3 } from "./uniforms.js";

/** Between a buffer's values and the colour that the screen shows, with no value past `maxValue`. */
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
