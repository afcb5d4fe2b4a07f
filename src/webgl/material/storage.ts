import {
  Color,
  type JSONMeta,
  Material,
  MaterialLoader,
  type MeshLambertMaterial,
  type Texture,
} from "three";
import type { GreyscaleMaterialOptions } from "../../core/materialOptions.js";
import { refuse } from "../../core/messages.js";
import type { GreyscaleMaterial } from "./GreyscaleMaterial.js";

/** Raise this only together with a migration: whatever a release stored must load in every later one. */
const version = 1;

interface Stored {
  greyscale?: Omit<GreyscaleMaterialOptions, "color"> & { version: number; color: number[] };
}

/** three stores its own properties and the map. The rest goes under `greyscale`. */
export function saveMaterial(material: GreyscaleMaterial, meta?: JSONMeta): object {
  const { lightPower, lightAmbient, formula, intensity, lights } = material;
  // Linear floats, since three's hex colour loses precision and range.
  const color = material.color.toArray();
  const lightDirection = material.lightDirection.toArray();
  return {
    ...Material.prototype.toJSON.call(material, meta),
    greyscale: { version, color, lightDirection, lightPower, lightAmbient, formula, intensity, lights },
  };
}

export function loadMaterial(
  material: GreyscaleMaterial,
  json: Stored,
  textures: Record<string, Texture>,
): void {
  if (json?.greyscale?.version !== version) {
    refuse("a stored material's greyscale.version", json?.greyscale?.version, `${version}`);
  }
  // A Lambert material has each of three's properties that we store, and loads in every version of three.
  const parsed = new MaterialLoader().setTextures(textures).parse({ ...json, type: "MeshLambertMaterial" });
  const { uuid, map, fog, flatShading, wireframe, wireframeLinewidth } = parsed as MeshLambertMaterial;
  const { version: _, color, ...options } = json.greyscale;

  material.setValues({ ...options, color: new Color().fromArray(color), map });
  Material.prototype.copy.call(material, parsed);
  Object.assign(material, { uuid, fog, flatShading, wireframe, wireframeLinewidth, needsUpdate: true });
}
