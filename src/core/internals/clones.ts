const listenersKey = Symbol("three-noir clone listeners");

/** Hears of each `clone()` of an object or a material. `SkeletonUtils.clone` and a parent's `clone` call it too. */
export function onClone<Source extends { clone(): unknown }>(
  source: Source,
  listener: (source: Source, copy: Source) => void,
): void {
  const known = Object.getOwnPropertyDescriptor(source, listenersKey)?.value as
    | Set<typeof listener>
    | undefined;
  if (known) {
    known.add(listener);
    return;
  }
  const listeners = new Set([listener]);
  const { clone } = source;
  function cloneAndNotify(this: Source, ...parameters: []): Source {
    const copy = clone.apply(this, parameters) as Source;
    for (const each of listeners) each(this, copy);
    return copy;
  }
  Object.defineProperties(source, {
    [listenersKey]: { value: listeners, writable: true },
    clone: { value: cloneAndNotify, writable: true, configurable: true },
  });
}
