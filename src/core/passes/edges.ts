import type { ArrayCamera, Camera, PerspectiveCamera } from "three";
import type { Frame } from "../look/Frame.js";
import type { OutlineProperties } from "../steps/outline.js";
import { UniformLayout } from "../UniformLayout.js";

// Each kind of depth is turned into a height that is linear across the picture of a flat face: the inverse of the
// distance, or under an orthographic camera the distance itself. An edge is where its slope changes.

/** How a renderer stores depth. */
export interface DepthFormat {
  /** What the projection gives for a stored 0, and for a stored 1. */
  range: [number, number];
  /** If it is logarithmic, a distance is in proportion to `2 ** (depth * exponent) - offset`. */
  logarithm?: { exponent: number; offset: number };
}

export const edgeConstants = {
  /** A change of slope starts to be drawn here, at about 25 degrees. */
  creaseStart: 0.45,
  /** From here it is black. */
  creaseEnd: 0.7,
  /** A bend of this many pixels' widths is worth a closer look. */
  hint: 0.2,
} as const;

const edgeUniforms = {
  /** A scale and an offset, from a stored depth to a height. */
  toHeight: [1, 0] as [number, number],
  /** As in `DepthFormat`, or zeros. */
  logarithm: [0, 0] as [number, number],
  /** A pixel's width in heights is the first times the height, plus the second. */
  pixelWidth: [0, 1] as [number, number],
  /** How far the neighbours lie, in pixels: straight, and along each axis of a diagonal. */
  reach: [1, 1] as [number, number],
};

export const edgeLayout = new UniformLayout(edgeUniforms);

/** The camera that the depth was drawn by, or one of its eyes. */
export const eyeOf = (camera: Camera | null): PerspectiveCamera | null =>
  ((camera as Partial<ArrayCamera> | null)?.cameras?.[0] ?? camera) as PerspectiveCamera | null;

export function describeEdges(
  look: OutlineProperties,
  frame: Frame,
  camera: Camera | null,
  format: DepthFormat,
): typeof edgeUniforms {
  const [zero, one] = format.range;
  // With no camera to go by, one of 50 degrees that sees without end.
  const e = eyeOf(camera)?.projectionMatrix.elements ?? { 5: 2.14, 10: -1, 11: -1 };
  const isPerspective = e[11] !== 0;
  const tile = eyeOf(camera)?.view;
  const width = 2 / Math.abs(e[5] * frame.size.y * (tile?.enabled ? tile.height / tile.fullHeight : 1));
  const { exponent = 0, offset = 0 } = (isPerspective && format.logarithm) || {};
  const reach = Math.max(1, Math.round(look.outlineSize * frame.scale));
  return {
    toHeight: isPerspective ? [one - zero, zero + e[10]] : [(one - zero) / e[10], 0],
    logarithm: [exponent, offset],
    pixelWidth: isPerspective ? [width, 0] : [0, width],
    reach: [reach, Math.max(1, Math.round(reach * Math.SQRT1_2))],
  };
}
