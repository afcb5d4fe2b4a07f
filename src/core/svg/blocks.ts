import { MathUtils } from "three";
import { outlineConstants } from "../outlines/layouts.js";
import type { EdgeSample } from "./chains.js";

const { blockSide } = outlineConstants;
/** The third byte is 0 for an empty block, and at least 127 otherwise. Some browsers add a little noise to a canvas's pixels. */
const emptyLimit = 64;

/** Returns the samples of an image that `noirPackBlock` has written. `left` and `top` give its place in the drawing. */
export function unpackBlocks({ data, width }: ImageData, left: number, top: number): EdgeSample[] {
  const samples: EdgeSample[] = [];
  for (let i = 0; i < data.length; i += 4) {
    if (data[i + 2] < emptyLimit) continue;
    samples.push({
      x: left + blockSide * (((i / 4) % width) + data[i] / 127.5 - 0.5),
      y: top + blockSide * (Math.floor(i / 4 / width) + data[i + 1] / 127.5 - 0.5),
      weight: MathUtils.clamp(data[i + 2] / 127.5 - 1, 0, 1),
    });
  }
  return samples;
}
