import { Color, MaterialLoader, type MeshLambertMaterial, type Texture } from "three";
import { throwInvalid } from "../messages.js";
import { copySurface } from "./from.js";
import type { GreyscaleMaterialOptions, LitMaterial } from "./options.js";

/** Raise this only together with a migration: whatever a release stored must load in every later one. */
const version = 1;

interface Stored {
  greyscale?: Omit<GreyscaleMaterialOptions, "color" | "emissive"> & {
    version: number;
    color: number[];
    /** Stored only if there is any. */
    emissive?: number[];
  };
}

/** What goes under `greyscale`. three stores its own properties and the maps. */
export function saveOptions(material: LitMaterial): Stored["greyscale"] {
  const { lightPower, lightAmbient, formula, intensity, lights } = material;
  // Linear floats, since three's hex colour loses precision and range.
  const color = material.color.toArray();
  const lightDirection = material.lightDirection.toArray();
  const emissive = material.emissive.toArray();
  const options = { version, color, lightDirection, lightPower, lightAmbient, formula, intensity, lights };
  return emissive.some(Boolean) ? { ...options, emissive } : options;
}

export function loadMaterial(material: LitMaterial, json: Stored, textures: Record<string, Texture>): void {
  if (json?.greyscale?.version !== version) {
    throwInvalid("a stored material's greyscale.version", json?.greyscale?.version, `${version}`);
  }
  // A Lambert material has each of three's properties that we store, and loads in every version of three.
  const parsed = new MaterialLoader().setTextures(textures).parse({ ...json, type: "MeshLambertMaterial" });
  const { uuid, wireframeLinewidth } = parsed as MeshLambertMaterial;
  const { version: _, color, emissive = [0, 0, 0], ...options } = json.greyscale;

  material.setValues({
    ...options,
    color: new Color().fromArray(color),
    emissive: new Color().fromArray(emissive),
  });
  // These two are more exact than three's own.
  copySurface(material, Object.assign(parsed, { color: material.color, emissive: material.emissive }));
  Object.assign(material, { uuid, wireframeLinewidth, needsUpdate: true });
}
