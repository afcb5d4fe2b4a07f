import type { Formula, SingleFormula } from "./formulas.js";
import { partsOf } from "./terms.js";

/** A smaller share moves no pixel. Dropping it keeps a tween that is often interrupted from growing. */
const minFraction = 1e-4;

/** The formula whose grey lies `t` of the way from one formula's to the other's. */
export function mixFormulas(from: Formula, to: Formula, t: number): Formula {
  const parts = new Map<string, readonly [SingleFormula, number]>();
  const add = (formula: Formula, weight: number): void => {
    for (const [part, fraction] of partsOf(formula)) {
      const key = JSON.stringify(part);
      parts.set(key, [part, Math.min(1, (parts.get(key)?.[1] ?? 0) + fraction * weight)]);
    }
  };
  add(from, 1 - t);
  add(to, t);
  const mix = [...parts.values()].filter(([, fraction]) => fraction >= minFraction);
  return mix.length === 1 && mix[0][1] > 1 - 2 * minFraction ? mix[0][0] : { mix };
}
