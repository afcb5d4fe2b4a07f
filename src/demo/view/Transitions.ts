import { MathUtils } from "three";
import type { Staging } from "../Subject.js";

type List = "stone" | "solid" | "sources";

const durations: Record<List, number> = { stone: 1.2, solid: 0.3, sources: 1.2 };

/** The progress of each chosen object or colour source, from 0 to 1. One that is no longer chosen runs back to 0. */
export class Transitions {
  private readonly progress: Record<List, Map<string, number>> = {
    stone: new Map(),
    solid: new Map(),
    sources: new Map(),
  };

  /** `entry` is an item's name, or a source's point. */
  of(list: List, entry: unknown): number {
    return MathUtils.smoothstep(this.progress[list].get(String(entry)) ?? 0, 0, 1);
  }

  /** Advances the transitions, and returns whether any has changed. */
  advance(staging: Staging, seconds: number): boolean {
    let hasMoved = false;
    for (const [list, progress] of Object.entries(this.progress) as [List, Map<string, number>][]) {
      const listed = new Set(staging[list].map(String));
      const step = seconds / durations[list];
      for (const entry of new Set([...listed, ...progress.keys()])) {
        const [now, goal] = [progress.get(entry) ?? 0, Number(listed.has(entry))];
        hasMoved ||= now !== goal;
        progress.set(entry, MathUtils.clamp(goal, now - step, now + step));
        if (goal === 0 && progress.get(entry) === 0) progress.delete(entry);
      }
    }
    return hasMoved;
  }
}
