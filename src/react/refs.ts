import type { RefObject } from "react";

/** A thing, or a ref that may hold it. */
export type OrRef<Thing> = Thing | RefObject<Thing | null | undefined> | null | undefined;

export const resolveRef = <Thing extends object>(given: OrRef<Thing>): Thing | undefined =>
  (given && "current" in Object(given) ? (given as RefObject<Thing>).current : (given as Thing)) ?? undefined;
