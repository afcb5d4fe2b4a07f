import { MathUtils, type Object3D, Vector2, Vector4 } from "three";
import { divideRange } from "../divideRange.js";
import type { PassView } from "../passes/ViewportTable.js";
import type { OutlineValues } from "./layouts.js";
import { outlineConstants } from "./layouts.js";

/** How a frame's lines look. */
export interface OutlineStyle {
  /** The widths of the silhouettes and of the inner lines, in pixels. */
  width: number;
  innerWidth: number;
  /** The least angle of a crease, in degrees. */
  angle: number;
  drawsParts: boolean;
  objects: readonly Object3D[] | null;
  isSmooth: boolean;
  /** Whether the G-buffer needs at least the frame's resolution, as for a still. */
  needsFullResolution: boolean;
}

/** One render to the G-buffer. Its rectangles are in pixels of the pass's input, with y up. */
export interface Piece {
  view: PassView;
  /** The part of the view that gets its lines from this render. */
  visible: Vector4;
  /** What the G-buffer covers, which is that part with a margin. */
  area: Vector4;
}

/** A larger frame finds its lines at this short side. Exact normals give nearly the same lines, for far fewer pixels. */
const usualShortSide = 1080;
/** Up to this short side, anti-aliased lines are found at twice the frame's resolution. */
const maxSupersampledSide = 768;
/** A lower resolution is not worth its interpolation unless it is at most this fraction of the frame's. */
const maxReduction = 0.8;
/** The distance map is interpolated, which narrows a line that is less than this many of its texels wide. */
const minLineTexels = 2;
/** The padding of a distance map that is interpolated, in its texels. */
const interpolationReach = 1.25;
/** A thin line is drawn between the samples of consecutive rows, so a search must reach this many texels to find both. */
const minReach = 2;
/** The edge test reads this many texels beyond a boundary. */
const edgeTestReach = 3;
/** A line of under this many pixels, in a frame whose short side is 720, is a speck. */
export const speckLength = 6;
/** A line is traced for at most this many texels. */
const maxTrace = 11;
/** The rounding of the G-buffer's normals, in degrees. Without it, a crease of exactly `outlineAngle` would come and go. */
const angleTolerance = 1;
/** The least squared distance between two normals in the G-buffer, for each unit of `1 - cos(angle)`. */
const normalSpread = 0.05;
/** The shift of aliased lines in texels. It takes level, upright and diagonal borders alike off the pixels' centres. */
const aliasedBias = { x: 0.15, y: 0.04 };
/** A step in depth of this fraction of the frame's short side gets the full width of a silhouette. */
const fullStepFraction = 0.1;

function scaleFor({ innerWidth, isSmooth, needsFullResolution }: OutlineStyle, shortSide: number): number {
  if (isSmooth && shortSide <= maxSupersampledSide) return 2;
  const reduction = Math.max(usualShortSide / shortSide, minLineTexels / innerWidth);
  return reduction <= maxReduction && !needsFullResolution ? reduction : 1;
}

/** Chooses the resolution of a frame's outlines, and divides its views into pieces that fit the GPU's largest texture. */
export class OutlinePlan {
  /** The texels of the G-buffer, and of the distance map, for each pixel of the frame. */
  readonly scale: number;
  readonly mapScale: number;
  /** The G-buffer's size. It is a whole number of blocks. One size serves every piece, so that no target is reallocated within a frame. */
  readonly size = new Vector2(1, 1);
  readonly pieces: Piece[] = [];
  /** How far beyond a line's border the distance map is right, in pixels of the frame. */
  readonly padding: number;
  /** The offset of the first texel that a search reads, and the farthest that an edge sample matters. */
  readonly search: { start: number; reach: number };
  private readonly shortSide: number;

  constructor(
    readonly style: OutlineStyle,
    views: readonly PassView[],
    maxSize: number,
  ) {
    this.shortSide = Math.min(views[0].wholeFrame.width, views[0].wholeFrame.height);
    this.scale = scaleFor(style, this.shortSide);
    this.mapScale = Math.min(this.scale, 1);
    this.padding = this.scale < 1 ? interpolationReach / this.scale : 0.5;
    const { scale } = this;
    const reach = Math.max(scale * (Math.max(style.width, 1) / 2 + this.padding), minReach);
    // A sample lies up to a texel beyond its own texel's centre. With two texels to a pixel, a pixel's centre is between two.
    const phase = scale > 1 ? 0.5 : 0;
    const start = Math.floor(-reach - 1 - phase) + 1 + phase;
    this.search = { start, reach };
    const margin = 2 * Math.ceil((reach + 1 + edgeTestReach + maxTrace) / 2);
    const maxSide = Math.floor((maxSize - 2 * margin - 2) / scale);

    for (const view of views.filter(({ camera }) => camera)) {
      const { x, y, width, height } = view.visible;
      for (const [bottom, top] of divideRange(y, height, maxSide)) {
        for (const [left, right] of divideRange(x, width, maxSide)) {
          // The G-buffer's texels line up with those of the distance map.
          const corner = new Vector2(left, bottom).multiplyScalar(scale).floor().subScalar(margin);
          this.size.max(new Vector2(right, top).multiplyScalar(scale).ceil().addScalar(margin).sub(corner));
          const visible = new Vector4(left, bottom, right - left, top - bottom);
          this.pieces.push({ view, visible, area: new Vector4(corner.x, corner.y) });
        }
      }
    }
    const { blockSide } = outlineConstants;
    this.size.divideScalar(blockSide).ceil().multiplyScalar(blockSide);
    for (const { area } of this.pieces) area.setZ(this.size.x).setW(this.size.y).divideScalar(scale);
  }

  /** Returns the uniforms that depend only on the style. `ySign` is -1 if a fragment's y runs down. */
  describe(ySign: number): OutlineValues {
    const { scale, shortSide, style } = this;
    const angle = MathUtils.degToRad(Math.min(style.angle + angleTolerance, 180));
    return {
      // No two normals reach a cosine of -2, so 180 degrees leaves only the silhouettes.
      creaseCosine: angle < Math.PI ? Math.cos(angle) : -2,
      smoothNormals: normalSpread * (1 - Math.cos(angle)),
      searchStart: this.search.start,
      reach: this.search.reach,
      minStep: Math.max(2.4 * Math.sin(angle / 2), 0.1),
      fullStep: fullStepFraction * scale * shortSide,
      drawsParts: Number(style.drawsParts),
      minLength: MathUtils.clamp(
        (speckLength * scale * shortSide) / 720,
        outlineConstants.pinholeLength,
        maxTrace,
      ),
      bias: style.isSmooth ? [0, 0] : [aliasedBias.x, aliasedBias.y * ySign],
      radii: [(scale * style.innerWidth) / 2, (scale * style.width) / 2],
      minRadius: scale / 2,
      padding: scale * this.padding,
    };
  }
}
