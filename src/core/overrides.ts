/** Sets properties of an object until the enclosing `withOverrides` call ends. */
export type Override = <Target extends object>(target: Target, values: Partial<Target>) => void;

/** Runs a function that changes the state of a renderer or a scene, and restores that state even if it throws. */
export function withOverrides<Result>(run: (override: Override) => Result): Result {
  const saved: [target: object, key: string, value: unknown][] = [];
  try {
    return run((target, values) => {
      for (const key in values) {
        saved.push([target, key, target[key]]);
        Reflect.set(target, key, values[key]);
      }
    });
  } finally {
    for (const [target, key, value] of saved.reverse()) Reflect.set(target, key, value);
  }
}
