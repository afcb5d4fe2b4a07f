import { UniformLayout } from "../UniformLayout.js";

// The uniforms and the constants of the outlines' shaders, shared by GLSL and TSL. Outlines.ts describes the stages.

type Two = readonly [number, number];
type Three = readonly [number, number, number];
type Four = readonly [number, number, number, number];

/** The values for one view. Lengths are in texels of the G-buffer. */
export const outlineLayout = new UniformLayout({
  /** A height is `(depth - x) * y`. It is the inverse view depth, or the view z, and so is linear across a flat face. */
  toHeight: [0, 1] as Two,
  /** The exponent, the scale and the offset of `DepthFormat`. The exponent is 0 unless depth is logarithmic. */
  logarithm: [0, 1, 0] as Three,
  /** Converts a fragment coordinate to the x and y of its ray at a view depth of 1, with a scale in xy and an offset in zw. */
  toRay: [1, 1, 0, 0] as Four,
  /** The camera's axes in world space. */
  right: [1, 0, 0] as Three,
  up: [0, 1, 0] as Three,
  back: [0, 0, 1] as Three,
  /** Under an orthographic camera, converts clip z to view z, with a scale in x and an offset in y. */
  clipToHeight: [1, 0] as Two,
  isPerspective: 1,
  /** The depth where nothing was drawn. */
  emptyDepth: 1,
  /** The near and far distances of linear fog, and the density of exponential fog. */
  fog: [0, 0, 0] as Three,
  /** The number of values that a line's strength can take in the G-buffer. Part numbers get the other bits. */
  strengthLevels: 2,
  /** The cosine of the least angle of a crease. */
  creaseCosine: 1,
  /** Texels whose stored normals are nearer than the root of this are sure not to form a crease. */
  smoothNormals: 0,
  /** The height of the lowest step that is drawn, in texel widths. It is as steep as a crease of `outlineAngle`. */
  minStep: 1,
  /** The height of a step that gets the full width of a silhouette, in texel widths. */
  fullStep: 1,
  /** 1 for `outlineParts`. */
  drawsParts: 0,
  /** A shorter line is a speck. */
  minLength: 1,
  /** The corners of the frame. Edges beyond them are not drawn. */
  frameBounds: [0, 0, 0, 0] as Four,
  /**
   * The UV of the first pair of texels that a search reads, from the UV of its own viewport, with a scale in xy and an offset in zw.
   * One bilinear fetch between the two tells whether either has an edge sample.
   */
  toRowsUV: [1, 1, 0, 0] as Four,
  toColumnsUV: [1, 1, 0, 0] as Four,
  /** The size of a texel in UV. */
  texelSize: [1, 1] as Two,
  /** The farthest that an edge sample can affect the distance map. */
  reach: 1,
  /** The offset of the first texel that a search reads. */
  searchStart: 0,
  /** Shifts aliased lines, so that no pixel centre lies exactly on a border, which would change the width. */
  bias: [0, 0] as Two,
  /** Half the width of an inner line, and of a silhouette. */
  radii: [1, 1] as Two,
  /** Half a pixel. A line that is thinner than a pixel is drawn one pixel wide, and lighter. */
  minRadius: 0.5,
  /** How far beyond a line's border the distance map is right. */
  padding: 1,
});

export type OutlineValues = Parameters<typeof outlineLayout.pack>[0];

/** The values for one draw to the G-buffer. */
export const partLayout = new UniformLayout({
  /** The part number of the draw, or of its first instance. */
  number: 0,
  /** 0 for a mesh that `outlineObjects` leaves out, and otherwise 1. */
  strength: 1,
  hasFog: 0,
  /** 0 if the geometry has no normals, or the material is flat-shaded. */
  isSmooth: 1,
  /** The view z and the clip z of the object's origin. Depth is interpolated relative to it, which keeps its precision. */
  origin: [0, 0] as Two,
});

export const outlineConstants = {
  /** On a transparent material, a pixel with a lower alpha is not solid. */
  solidAlpha: 0.5,
  /** The largest angle by which a face's normal is turned towards the vertex normal: 8 degrees, in radians. */
  smoothing: 0.14,
  /** The number of values in two bytes, which a part number and a strength share. */
  codeCount: 65536,
  /** The part numbers of consecutive instances differ by this prime, so that they rarely equal those of other meshes. */
  instanceStride: 211,
  /** Each half of an encoded normal is a multiple of this fraction. An even count stores the axes exactly. */
  normalSteps: 254,
  /** The rounding error of a stored depth: two steps of a 24-bit buffer. */
  depthError: 1.2e-7,
  /** A float depth's rounding error is `depthError` times the depth, times this. */
  floatDepthError: 4,
  /** On a steep surface the lowest step that is drawn grows by at most this many times the slope. */
  maxStepPerSlope: 2,
  /** A step this many times the lowest is a clear silhouette. */
  clearStep: 8,
  /** A surface is grazing if its depth changes by this many texel widths for each texel. */
  grazingSlope: 2.5,
  /** A crease is placed by the depths only if its slopes differ by more than this, plus so many rounding errors. */
  minTurn: 0.1,
  turnErrors: 8,
  /** A search reads this many texels at a time. It must be even. */
  chunkLength: 6,
  /** The nearest that an edge's position may be to 0, which stands for no edge. */
  minPosition: 0.01,
  /** The least length of any line. */
  pinholeLength: 4,
  /** A line of more than this weight may be a small object's silhouette, and is kept unless it is a pinhole. */
  keptWeight: 0.1,
  /** Edge samples in consecutive rows are joined if they are at most this far apart in x. At 1.5 a join would cut across a square corner. */
  maxJoin: 1.4,
  /** For an SVG, each square block of this many texels on a side gives one sample. */
  blockSide: 2,
  /** An SVG leaves out the lines that fog has faded below this strength. */
  minTracedStrength: 0.5,
} as const;
