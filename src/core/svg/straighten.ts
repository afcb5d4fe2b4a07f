import { type Point, simplify } from "points-on-curve";
import { Vector2 } from "three";
import type { Chain } from "./chains.js";
import { cheapest, distance } from "./chains.js";
import { cornerRadius, FittedLine } from "./FittedLine.js";

/** The samples of a straight edge stay this near to their chord, since each is up to half a texel off. */
const tolerance = 1.05;

/** The simplification can take quadratic time, so it gets at most this many samples at once. */
const maxBatch = 8192;

/** Divides a chain into straight runs, each of which shares its last sample with the next. */
function runsOf(chain: Chain): Chain[] {
  const points = chain.map(({ x, y }): Point => [x, y]);
  const runs: Chain[] = [];
  for (let start = 0; start < chain.length - 1; ) {
    for (const point of simplify(points.slice(start, start + maxBatch), tolerance).slice(1)) {
      const end = points.indexOf(point, start + 1);
      runs.push(chain.slice(start, end + 1));
      start = end;
    }
  }
  return runs;
}

/** The simplification also keeps vertices that only noise or a rounded corner has caused. This joins the runs between them. */
function fitLines(runs: Chain[]): FittedLine[] {
  const lines: FittedLine[] = [];
  for (const run of runs) {
    let line = new FittedLine(run);
    for (let previous = lines.at(-1); previous; previous = lines.at(-1)) {
      const both = new FittedLine(previous.samples.concat(line.samples.slice(1)));
      if (!both.isStraight) break;
      line = both;
      lines.pop();
    }
    lines.push(line);
  }
  return lines;
}

/** Starts a loop at its farthest sample from the given start. On a polygon that is a corner. */
function startAtCorner(loop: Chain): Chain {
  const index = cheapest(loop.keys(), (i) => -distance(loop[i], loop[0])) as number;
  return loop.slice(index, -1).concat(loop.slice(0, index + 1));
}

const isTiny = (line: FittedLine | undefined): boolean =>
  line !== undefined && line.length < 2 * cornerRadius;

/** Returns the vertices of a polyline that follows a chain, with one segment for each straight edge. A loop stays closed. */
export function straighten(chain: Chain): Vector2[] {
  const isLoop = chain.length > 2 && chain[0] === chain.at(-1);
  const lineAt = (lines: FittedLine[], index: number): FittedLine | undefined =>
    isLoop ? lines.at(index % lines.length) : lines[index];

  // One or two tiny runs beside a long one are only the samples of a corner, or of a junction at the chain's end.
  const lines = fitLines(runsOf(isLoop ? startAtCorner(chain) : chain)).filter((line, i, all) => {
    const [before, after] = [-1, 1].map((step) =>
      lineAt(all, i + (isTiny(lineAt(all, i + step)) ? 2 : 1) * step),
    );
    if (!isTiny(line) || ![before, after].every((side) => side?.isLong ?? true)) return true;
    if (before && after) return !before.cornerWith(after, line.center, cornerRadius - 0.5);
    return !(before ?? after) || line.length > cornerRadius + 1;
  });
  return Array.from({ length: lines.length + 1 }, (_, i) => {
    const [before, after] = [lineAt(lines, i - 1), lineAt(lines, i)];
    if (!before || !after) return (before ?? lines[0]).project(chain[before ? chain.length - 1 : 0]);
    const between = new Vector2().lerpVectors(before.last, after.first, 0.5);
    const corner = before.cornerWith(
      after,
      between,
      before.isLong && after.isLong ? 1.5 * cornerRadius : tolerance,
    );
    // The longer line is the better known.
    return (
      corner ??
      before.project(between).lerp(after.project(between), after.length / (before.length + after.length || 1))
    );
  });
}
