import type { IUniform } from "three";

/**
 * A uniform that reads its value as three uploads it, so that it needs no hook which a user could replace.
 * three assigns to some uniforms itself, always the value that `read` gives, so writes are dropped.
 */
export function liveUniform<Value>(read: () => Value): IUniform<Value> {
  return {
    get value(): Value {
      return read();
    },
    set value(_same: Value) {},
  };
}
