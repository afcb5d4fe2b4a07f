/** Sets a property that is not enumerable, so that three's `copy` and `toJSON`, and the user's loops, do not see it. */
export function setHidden(owner: object, key: PropertyKey, value: unknown): void {
  Object.defineProperty(owner, key, { value, writable: true, configurable: true });
}
