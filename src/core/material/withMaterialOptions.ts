import type { Material, MaterialParameters } from "three";
import type { Constructor } from "../options/withOptions.js";
import { assignOptions, withOptions } from "../options/withOptions.js";
import type { GreyscaleMaterialOptions, GreyscaleMaterialProperties } from "./options.js";
import { mapNames, materialOptions } from "./options.js";

/** The members that `GreyscaleMaterial` and `GreyscaleNodeMaterial` share. */
export interface SharedMembers extends GreyscaleMaterialProperties {
  /** Sets several options. If one of this material's own options is invalid, none is set. */
  setValues(options?: GreyscaleMaterialOptions): void;
}

/** Returns a subclass of a three material that has the options of the ported material as live properties. */
export function withMaterialOptions<Base extends Constructor<Material>>(
  Base: Base,
): new (
  ...args: ConstructorParameters<Base>
) => SharedMembers & InstanceType<Base> {
  class WithMaterialOptions extends withOptions<GreyscaleMaterialProperties, Constructor<Material>>(
    materialOptions,
    Base,
  ) {
    override setValues(options?: MaterialParameters): void {
      assignOptions(this, materialOptions, options, (name, value) => {
        if (value !== undefined) super.setValues({ [name]: value });
      });
    }

    override copy(source: Material): this {
      const options = Object.keys(materialOptions).map((name) => [name, Reflect.get(source, name)]);
      // A node material would copy the source's texture into this one's, which belongs to the user.
      for (const name of mapNames) this[name] = null;
      super.copy(source);
      Object.assign(this, Object.fromEntries(options));
      // The node materials of three 0.186 do not copy it.
      this.alphaTest = source.alphaTest;
      return this;
    }
  }
  return WithMaterialOptions as never;
}
