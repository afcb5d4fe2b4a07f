import { type Camera, MathUtils, type Object3D, type PerspectiveCamera, Vector4 } from "three";
import { Frame } from "../look/Frame.js";
import type { NoirProperties } from "../look/options.js";
import { styleOf } from "../outlines/OutlinePart.js";
import { OutlinePlan, speckLength } from "../outlines/OutlinePlan.js";
import { noScene, ViewportTable } from "../passes/ViewportTable.js";
import type { TileRenderer } from "../stills/renderStill.js";
import { StillCamera } from "../stills/StillCamera.js";
import type { StillOptions } from "../stills/StillOptions.js";
import type { Span } from "../stills/tiles.js";
import { forEachTile, type Tile, tilesOf, wholeTile } from "../stills/tiles.js";
import { unpackBlocks } from "./blocks.js";
import type { EdgeSample } from "./chains.js";
import { svgText } from "./svgText.js";
import { type Polyline, tracePolylines } from "./tracePolylines.js";

/** Edges are found at about this long side, or at the drawing's own if that is larger. */
const usualLongSide = 6144;
const maxScale = 4;
/** A drawing with more samples is refused. It would take seconds to trace, and no editor would open it. */
const maxSamples = 1e6;

const isIn = (position: number, { from, to }: Span): boolean => position >= from && position < to;

export async function renderSVG(
  renderer: TileRenderer,
  scene: Object3D,
  camera: Camera,
  look: NoirProperties,
  { width, height, onProgress }: StillOptions,
): Promise<string> {
  const frame = new Frame().set(new Vector4(0, 0, width, height), null, false);
  const style = styleOf(look, frame, true);
  const scale = MathUtils.clamp(Math.round(usualLongSide / Math.max(width, height)), 1, maxScale);
  const stillCamera = new StillCamera(camera as PerspectiveCamera);
  const samples = { solids: [] as EdgeSample[], ghosts: [] as EdgeSample[] };
  const views = new ViewportTable();
  const outlines = renderer.createOutlines();

  function findSamples(tile: Tile): void {
    const viewport = new Vector4(0, 0, tile.x.length, tile.y.length);
    views.update({
      ...noScene,
      camera,
      width: viewport.width,
      height: viewport.height,
      viewport,
      scissor: viewport,
    });
    const hairlines = { ...style, width: 1, isSmooth: false, needsFullResolution: true };
    const plan = new OutlinePlan(hairlines, views.list, outlines.maxSize);
    for (const piece of plan.pieces) {
      const { x, y, height: areaHeight } = piece.area;
      const [left, top] = [tile.x.start + x, tile.y.start + tile.y.length - y - areaHeight];
      outlines.findEdges(scene, plan, piece, (subject) => {
        for (const sample of unpackBlocks(outlines.readBlocks(), left, top))
          if (isIn(sample.x, tile.x) && isIn(sample.y, tile.y)) samples[subject].push(sample);
      });
    }
    if (samples.solids.length + samples.ghosts.length > maxSamples)
      throw new RangeError(
        "three-noir: the drawing has too many lines for an SVG. Choose a smaller size, a larger outlineAngle, or some outlineObjects.",
      );
  }

  try {
    // As in any frame, an ordinary render comes first. It adapts the camera to the renderer, and runs the scene's hooks.
    const pixel = wholeTile(1, 1);
    stillCamera.during(pixel, () => renderer.render(scene, camera, pixel));
    const tiles = tilesOf(scale * width, scale * height, 0);
    await forEachTile(tiles, onProgress, (tile) => stillCamera.during(tile, () => findSamples(tile)));
    await renderer.confirm();
  } finally {
    outlines.dispose();
  }

  const trace = (found: EdgeSample[]): Polyline[] => {
    const lines = tracePolylines(found, speckLength * frame.scale * scale);
    for (const { vertices } of lines) for (const vertex of vertices) vertex.divideScalar(scale);
    return lines;
  };
  return svgText(
    { width, height, solids: trace(samples.solids), ghosts: trace(samples.ghosts) },
    look,
    style,
  );
}
