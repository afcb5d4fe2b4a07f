import { Material } from "three";
import { labelOf, throwInvalid } from "../messages.js";
import { type GreyscaleMaterialOptions, type LitMaterial, materialOptions } from "./options.js";

const surfaceFlag = /^is(Greyscale|Mesh(Basic|Lambert|Phong|Standard|Toon|Matcap))(Node)?Material$/;

/** Takes all that a built-in mesh material has in common with ours. Maps are shared. */
export function copySurface(target: LitMaterial, source: Material): void {
  // A node material has `lights` too, with another meaning.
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
