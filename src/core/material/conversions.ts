import { Color, Material, MaterialLoader, type MeshLambertMaterial, type Texture } from "three";
import { labelOf, throwInvalid } from "../messages.js";
import { type GreyscaleMaterialOptions, type LitMaterial, materialOptions } from "./options.js";

/**
 * The version of the JSON format. Raise it only together with a migration, since every stored material must keep
 * loading.
 */
const version = 1;

interface Stored {
  greyscale?: Omit<GreyscaleMaterialOptions, "color" | "emissive"> & {
    version: number;
    color: number[];
    /** Left out when the emissive colour is black. */
    emissive?: number[];
  };
}

/** Returns the JSON for the `greyscale` key. three stores its own properties and the maps. */
export function saveOptions(material: LitMaterial): Stored["greyscale"] {
  const { lightPower, lightAmbient, formula, intensity, lights } = material;
  // Colours are stored as linear floats, since three's hex colours lose precision and range.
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
  // The JSON is parsed as a Lambert material, which has all the stored three properties and loads in every version of
  // three.
  const parsed = new MaterialLoader().setTextures(textures).parse({ ...json, type: "MeshLambertMaterial" });
  const { uuid, wireframeLinewidth } = parsed as MeshLambertMaterial;
  const { version: _, color, emissive = [0, 0, 0], ...options } = json.greyscale;

  material.setValues({
    ...options,
    color: new Color().fromArray(color),
    emissive: new Color().fromArray(emissive),
  });
  // The two colours just set are more precise than the hex colours that three parsed.
  copySurface(material, Object.assign(parsed, { color: material.color, emissive: material.emissive }));
  Object.assign(material, { uuid, wireframeLinewidth, needsUpdate: true });
}

const surfaceFlag = /^is(Greyscale|Mesh(Basic|Lambert|Phong|Standard|Toon|Matcap))(Node)?Material$/;

/** Copies the properties that a built-in mesh material shares with the ported one. Maps are shared, not cloned. */
export function copySurface(target: LitMaterial, source: Material): void {
  // `lights` is skipped, since node materials have a property of that name with another meaning.
  const { lights: _, ...shared } = materialOptions;
  const names = [...Object.keys(shared), "normalMapType", "fog", "flatShading", "wireframe"];
  const entries = names.filter((name) => name in source).map((name) => [name, Reflect.get(source, name)]);
  Material.prototype.copy.call(target, source);
  target.setValues(Object.fromEntries(entries));
}

export function convertMaterial<Ported extends LitMaterial>(
  source: Material,
  target: Ported,
  options?: GreyscaleMaterialOptions,
): Ported {
  if (!source?.isMaterial) throwInvalid("the source material", source, "a Material");
  const properties = Object.entries(source).filter(([, value]) => value);
  const isBuiltIn = properties.some(([name]) => surfaceFlag.test(name));
  if (!isBuiltIn || properties.some(([name]) => name.endsWith("Node"))) {
    throw new TypeError(
      `three-noir: ${labelOf(source)} is not a plain mesh material. Grey it with applyGreyscale(material).`,
    );
  }
  copySurface(target, source);
  target.setValues(options);
  return target;
}
