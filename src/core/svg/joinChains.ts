import type { Vector2 } from "three";
import type { Chain, EdgeSample } from "./chains.js";
import { cheapest, distance, headingOf, maxGap, meanWeightOf, offsetOf } from "./chains.js";
import { PointGrid } from "./PointGrid.js";

/** A chain is not cut within this many samples of one of its ends, or of another cut. */
const minPiece = 3;
/** The samples of a chain's end that give its direction and its weight. */
const endLength = 7;
/** The samples of a chain that lie within a junction. */
const junctionLength = 2;
/** An end reaches straight ahead to a line, if that brings it this near. Otherwise it bends. */
const maxMiss = 1.5;
/** What a join costs for each texel of its gap, and for a change from inner line to silhouette. A right angle costs 1. */
const gapCost = 0.02;
const weightCost = 1;

/** One end of a chain. */
interface End extends EdgeSample {
  heading: Vector2;
  /** The chain's samples, with this end's last. */
  chain: Chain;
  opposite?: End;
  partner?: End;
}

function endOf(chain: Chain): End {
  const { x, y } = chain[chain.length - 1];
  return { x, y, weight: meanWeightOf(chain.slice(-endLength)), heading: headingOf(chain, endLength), chain };
}

function endsOf(chain: Chain): End[] {
  const [first, second] = [chain.toReversed(), chain].map(endOf);
  first.opposite = second;
  second.opposite = first;
  return [first, second];
}

/** Returns the samples within reach of an end, other than those that lead up to it. */
function othersNear(end: End, grid: PointGrid<EdgeSample>): EdgeSample[] {
  const tail = end.chain.slice(-endLength);
  return grid.near(end, maxGap).filter((sample) => !tail.includes(sample));
}

/** Returns the sample that an end runs into. */
function contactOf(end: End, grid: PointGrid<EdgeSample>): EdgeSample | undefined {
  return cheapest(othersNear(end, grid), (sample) => {
    const { ahead, aside } = offsetOf(sample, end, end.heading);
    const isBeside = aside > 2 * maxMiss || ahead < -maxMiss;
    return isBeside ? Number.POSITIVE_INFINITY : Math.abs(ahead) + 2 * aside;
  });
}

function cutAt(chain: Chain, junctions: ReadonlySet<EdgeSample | undefined>): Chain[] {
  const pieces: Chain[] = [];
  let start = 0;
  for (let index = 0; index < chain.length - minPiece; index++) {
    if (index - start < minPiece || !junctions.has(chain[index])) continue;
    pieces.push(chain.slice(start, index + 1));
    start = index;
  }
  return [...pieces, chain.slice(start)];
}

/** Gives partners to the ends that lie near each other, the straightest continuations first. */
function pairEnds(ends: End[]): void {
  const grid = new PointGrid(ends);
  const pairs = ends.flatMap((end) =>
    grid.near(end, maxGap).flatMap((other) => {
      if (other === end || (other === end.opposite && end.chain.length < endLength)) return [];
      // Two ends that have passed each other, or that lie side by side, belong to parallel lines.
      const { ahead, aside } = offsetOf(other, end, end.heading);
      const turn = 2 - end.heading.angleTo(other.heading) / (Math.PI / 2);
      if (ahead < -2 * maxMiss || (Math.abs(turn - 1) > 0.7 && aside > 2 * maxMiss)) return [];
      return [
        {
          end,
          other,
          cost: turn + gapCost * distance(end, other) + weightCost * Math.abs(end.weight - other.weight),
        },
      ];
    }),
  );
  for (const { end, other } of pairs.sort((a, b) => a.cost - b.cost)) {
    if (end.partner || other.partner) continue;
    end.partner = other;
    other.partner = end;
  }
}

/** Makes a chain's loose end run straight into the line that lies ahead of it, if there is one. */
function reachOut(chain: Chain, grid: PointGrid<EdgeSample>): Chain {
  const end = endOf(chain);
  if (!contactOf(end, grid)) return chain;
  // The last samples before a junction are drawn towards the other line.
  const trimmed = chain.slice(0, chain.length > endLength ? -junctionLength : undefined);
  const from = trimmed[trimmed.length - 1];
  const heading = headingOf(trimmed, endLength);
  const contact = cheapest(othersNear(end, grid), (sample) => {
    const { ahead, aside } = offsetOf(sample, from, heading);
    return ahead > 0 ? ahead + 8 * aside : Number.POSITIVE_INFINITY;
  });
  if (!contact) return chain;
  const { ahead, aside } = offsetOf(contact, from, heading);
  const { x, y } = aside > 2 * maxMiss ? contact : heading.multiplyScalar(ahead).add(from);
  return [...trimmed, { x, y, weight: end.weight }];
}

/**
 * Cuts chains where others run into them, and joins the pieces again so that lines run straight through junctions and across
 * gaps. A closed chain ends with its first sample.
 */
export function joinChains(chains: Chain[]): Chain[] {
  const grid = new PointGrid(chains.flat());
  const junctions = new Set(chains.flatMap(endsOf).map((end) => contactOf(end, grid)));
  const ends = chains.flatMap((chain) => cutAt(chain, junctions)).flatMap(endsOf);
  pairEnds(ends);

  const joined: Chain[] = [];
  const visited = new Set<End>();
  // Once every open line has been walked from a loose end, only loops are left.
  for (const start of [...ends.filter(({ partner }) => !partner), ...ends]) {
    if (visited.has(start)) continue;
    const parts: Chain[] = [];
    for (let entry: End | undefined = start; entry && !visited.has(entry); ) {
      const exit = entry.opposite as End;
      visited.add(entry).add(exit);
      parts.push(exit.chain);
      entry = exit.partner;
    }
    const chain = parts.flat().filter((sample, i, all) => sample !== all[i - 1]);
    if (start.partner) joined.push(chain[0] === chain.at(-1) ? chain : [...chain, chain[0]]);
    else joined.push(reachOut(reachOut(chain, grid).toReversed(), grid));
  }
  return joined;
}
