import type { Material } from "three";
import { labelOf, warnOnce } from "../messages.js";
import type { Recipe } from "../Recipe.js";
import { stepsIn } from "../steps/order.js";
import { layersOf } from "./layers.js";

/** How many more of each a material's shader could take on this GPU. */
export interface SpareResources {
  textures: number;
  varyings: number;
}

/** The parts of a recipe that take one of each, with the least missed last. `"fragCoord"` is `gl_FragCoord`. */
export function costlyParts(recipe: Recipe): Record<keyof SpareResources, string[]> {
  const ofLayers = (partsOf: (layer: Recipe) => string[]): string[] =>
    layersOf(recipe).flatMap(({ index, recipe: layer }) => partsOf(layer).map((name) => `${name}@${index}`));
  const textured = (layer: Recipe): string[] =>
    stepsIn(layer)
      .flatMap((step) => (step.createTexture ? step.name : []))
      .reverse();
  return {
    textures: [...ofLayers((layer) => (layer.has("mask") ? ["mask"] : [])), ...ofLayers(textured)],
    varyings: ["fragCoord", "instances", "surface"].filter((name) => recipe.has(name)),
  };
}

/** The parts for which a material has no room. It is drawn without them, and one warning says so. */
export function partsLeftOut(recipe: Recipe, available: SpareResources, material: Material): string[] {
  const { textures, varyings } = costlyParts(recipe);
  const parts = [
    ...textures.slice(Math.max(0, available.textures)),
    ...varyings.slice(Math.max(0, available.varyings)),
  ];
  if (parts.length > 0) {
    const limit = textures.length > available.textures ? "texture units" : "varyings";
    warnOnce(
      material,
      `${labelOf(material)} is at this GPU's limit of ${limit}, so its handle leaves out: ${parts.join(", ").replace(/@\d/g, "").replace("fragCoord", "regions and all else that needs a pixel's place")}.`,
    );
  }
  return parts;
}
