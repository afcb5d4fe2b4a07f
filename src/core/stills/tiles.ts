import { MathUtils } from "three";
import { divideRange } from "../divideRange.js";
import type { Rectangle } from "./readFramebuffer.js";
import type { StillOptions } from "./StillOptions.js";

/** Every GPU has targets of this size. Tiles keep the memory the same for any still. */
export const tileSide = 2048;

/** One tile's extent along an axis, in pixels from the still's top left corner. */
export interface Span {
  /** The tile's first pixel, including its margin, and its length. */
  start: number;
  length: number;
  /** The pixels that the tile contributes to the still. */
  from: number;
  to: number;
}

/** One render of a part of a picture. */
export interface Tile {
  /** The size of the whole picture. */
  fullWidth: number;
  fullHeight: number;
  x: Span;
  y: Span;
}

const wholeSpan = (length: number): Span => ({ start: 0, length, from: 0, to: length });

function spansOf(length: number, margin: number): Span[] {
  if (length <= tileSide) return [wholeSpan(length)];
  const parts = divideRange(0, length, tileSide - 2 * margin);
  const side = Math.ceil(length / parts.length) + 2 * margin;
  return parts.map(([from, to]) => ({
    start: MathUtils.clamp(from - margin, 0, length - side),
    length: side,
    from,
    to,
  }));
}

/** Covers a picture with tiles of one size, row by row. Each overlaps its neighbours by at least `margin` pixels. */
export function tilesOf(fullWidth: number, fullHeight: number, margin: number): Tile[] {
  return spansOf(fullHeight, margin).flatMap((y) =>
    spansOf(fullWidth, margin).map((x) => ({ fullWidth, fullHeight, x, y })),
  );
}

export function wholeTile(fullWidth: number, fullHeight: number): Tile {
  return { fullWidth, fullHeight, x: wholeSpan(fullWidth), y: wholeSpan(fullHeight) };
}

/** Returns the pixels that a tile contributes, measured from its own corner. */
export function contributionOf({ x, y }: Tile): Rectangle {
  return { x: x.from - x.start, y: y.from - y.start, width: x.to - x.from, height: y.to - y.from };
}

/** Visits the tiles in turn. It lets the page update between them only if there is an `onProgress`. */
export async function forEachTile(
  tiles: Tile[],
  onProgress: StillOptions["onProgress"],
  visit: (tile: Tile) => void,
): Promise<void> {
  for (const [index, tile] of tiles.entries()) {
    visit(tile);
    onProgress?.((index + 1) / tiles.length);
    if (onProgress) await new Promise((resolve) => setTimeout(resolve));
  }
}
