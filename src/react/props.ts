import type { RefObject } from "react";

/** An array or a plain object that is written inline is new at each render, but has not changed. */
function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  const isLiteral = (value: unknown): value is Record<string, unknown> =>
    Array.isArray(value) || Object(value).constructor === Object;
  if (!a || !b || !isLiteral(a) || !isLiteral(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}

/**
 * The props to set, with `undefined` for each that has gone, or nothing if none has changed. The others are left
 * alone, so that a render does not undo what `useFrame` has set.
 */
export function changedProps<Props extends object>(previous: Props, next: Props): Props | undefined {
  const names = Object.keys({ ...previous, ...next }) as (keyof Props)[];
  // A region is held by reference, so a new one counts as a change.
  const changed = names.filter(
    (name) => !(name in previous) || !(name === "region" ? Object.is : isSame)(previous[name], next[name]),
  );
  return changed.length > 0
    ? (Object.fromEntries(changed.map((name) => [name, next[name]])) as Props)
    : undefined;
}

/** A thing, or a ref that may hold it. */
export type OrRef<Thing> = Thing | RefObject<Thing | null | undefined> | null | undefined;

export const resolveRef = <Thing extends object>(given: OrRef<Thing>): Thing | undefined =>
  (given && "current" in Object(given) ? (given as RefObject<Thing>).current : (given as Thing)) ?? undefined;
