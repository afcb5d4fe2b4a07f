import type { Object3D } from "three";
import { throwInvalid } from "./messages.js";
import type { Option } from "./options/validators.js";

const none: unknown = Object.freeze([]);

/** Defines an option whose array of objects is held by reference. */
export const objectsOption: Option = {
  default: none,
  validate(value, name, { nullable }) {
    if (!Array.isArray(value))
      throwInvalid(name, value, `an array of Object3D${nullable ? ", or null" : ""}`);
    const index = value.findIndex((object) => !object?.isObject3D);
    if (index >= 0) throwInvalid(`${name}[${index}]`, value[index], "an Object3D");
    // Each pass gets its own empty array, so that users can push to it.
    return value === none ? [] : value;
  },
};

/** Some objects and their descendants. It holds ids, so it sees through a `Proxy` and keeps no object alive. */
export class ObjectSet {
  private readonly ids: Set<number>;

  constructor(objects: readonly Object3D[]) {
    this.ids = new Set(objects.map((object) => object?.id));
  }

  has(object: Object3D): boolean {
    return this.ids.has(object.id) || (object.parent !== null && this.has(object.parent));
  }
}
