import type { Vector2 } from "three";
import { outlineConstants } from "../outlines/layouts.js";
import type { Chain, EdgeSample } from "./chains.js";
import { lengthOf, meanWeightOf } from "./chains.js";
import { followChains } from "./followChains.js";
import { joinChains } from "./joinChains.js";
import { straighten } from "./straighten.js";

export interface Polyline {
  /** A closed line's last vertex equals its first. */
  vertices: Vector2[];
  isSilhouette: boolean;
}

/** A line becomes a silhouette above the first weight, and an inner line below the second. Between them it stays as it is. */
const silhouetteWeight = 0.55;
const innerWeight = 0.35;
/** A change of kind must last for this many samples. */
const minRun = 6;

/** Divides a chain where it changes between silhouette and inner line. */
function divideByWeight(chain: Chain): Chain[] {
  const starts = [0];
  let isSilhouette: boolean | undefined;
  for (let index = 0; index + minRun <= chain.length; index++) {
    const isHeavy = chain[index].weight > silhouetteWeight;
    if (isHeavy === isSilhouette) continue;
    if (
      !chain
        .slice(index, index + minRun)
        .every(({ weight }) => (isHeavy ? weight > silhouetteWeight : weight < innerWeight))
    )
      continue;
    if (isSilhouette !== undefined) starts.push(index);
    isSilhouette = isHeavy;
  }
  // A loop's own start is arbitrary, so its first and last parts may be one.
  if (starts.length > 1 && chain[0] === chain.at(-1)) {
    const rotated = chain.slice(starts[1], -1).concat(chain.slice(0, starts[1]), { ...chain[starts[1]] });
    return divideByWeight(rotated);
  }
  return starts.map((start, i) => chain.slice(start, (starts[i + 1] ?? chain.length) + 1));
}

/**
 * Turns edge samples into polylines, in a time that is about proportional to their number. A line that is shorter than
 * `speckLength` is dropped, unless it is a small object's silhouette.
 */
export function tracePolylines(samples: readonly EdgeSample[], speckLength: number): Polyline[] {
  return joinChains(followChains(samples))
    .filter((chain) => chain.length > 1)
    .filter((chain) => lengthOf(chain) >= speckLength || meanWeightOf(chain) > outlineConstants.keptWeight)
    .flatMap(divideByWeight)
    .map((chain) => ({
      vertices: straighten(chain),
      isSilhouette: meanWeightOf(chain) > (silhouetteWeight + innerWeight) / 2,
    }));
}
