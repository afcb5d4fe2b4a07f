import type { RefObject } from "react";

/**
 * Compares two props. Arrays and plain objects are compared by content, since inline ones are new in each React render.
 */
function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  const isLiteral = (value: unknown): value is Record<string, unknown> =>
    Array.isArray(value) || Object(value).constructor === Object;
  if (!a || !b || !isLiteral(a) || !isLiteral(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}

/**
 * Returns the props that have changed, with `undefined` for removed ones, or nothing if none has. Unchanged props are
 * left out, so that a React render does not undo what `useFrame` has set.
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

/** A value, or a React ref to it. */
export type OrRef<Thing> = Thing | RefObject<Thing | null | undefined> | null | undefined;

export const resolveRef = <Thing extends object>(given: OrRef<Thing>): Thing | undefined =>
  (given && "current" in Object(given) ? (given as RefObject<Thing>).current : (given as Thing)) ?? undefined;
