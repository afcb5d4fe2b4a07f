import { Color, Material, MaterialLoader, type MeshLambertMaterial, type Texture } from "three";
import { throwInvalid } from "../messages.js";
import type { GreyscaleMaterialOptions, LitMaterial } from "./options.js";

/** Raise this only together with a migration: whatever a release stored must load in every later one. */
const version = 1;

interface Stored {
  greyscale?: Omit<GreyscaleMaterialOptions, "color"> & { version: number; color: number[] };
}

/** What goes under `greyscale`. three stores its own properties and the map. */
export function saveOptions(material: LitMaterial): Stored["greyscale"] {
  const { lightPower, lightAmbient, formula, intensity, lights } = material;
  // Linear floats, since three's hex colour loses precision and range.
  const color = material.color.toArray();
  const lightDirection = material.lightDirection.toArray();
  return { version, color, lightDirection, lightPower, lightAmbient, formula, intensity, lights };
}

export function loadMaterial(material: LitMaterial, json: Stored, textures: Record<string, Texture>): void {
  if (json?.greyscale?.version !== version) {
    throwInvalid("a stored material's greyscale.version", json?.greyscale?.version, `${version}`);
  }
  // A Lambert material has each of three's properties that we store, and loads in every version of three.
  const parsed = new MaterialLoader().setTextures(textures).parse({ ...json, type: "MeshLambertMaterial" });
  const { uuid, map, fog, flatShading, wireframe, wireframeLinewidth } = parsed as MeshLambertMaterial;
  const { version: _, color, ...options } = json.greyscale;

  const values: GreyscaleMaterialOptions = { ...options, color: new Color().fromArray(color), map };
  material.setValues(values);
  Material.prototype.copy.call(material, parsed);
  Object.assign(material, { uuid, fog, flatShading, wireframe, wireframeLinewidth, needsUpdate: true });
}
