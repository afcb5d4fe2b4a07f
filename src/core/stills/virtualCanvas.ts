import { type Vector2, Vector4 } from "three";
import { addHook } from "../internals/hookTable.js";
import type { Override } from "../overrides.js";
import { perRenderer } from "../perRenderer.js";
import type { Tile } from "./tiles.js";

// Wide lines, point sprites and mirrors ask the renderer for the size of its canvas, whatever it renders to. To them a
// still is the same canvas with a higher pixel ratio, so that they keep their share of the picture.

export interface CanvasOwner {
  getPixelRatio(): number;
  getViewport(result: Vector4): Vector4;
  getDrawingBufferSize(result: Vector2): Vector2;
}

interface VirtualCanvas {
  pixelRatio: number;
  /** The size of the tile in pixels. */
  width: number;
  height: number;
}

const stateOf = /* @__PURE__ */ perRenderer((renderer: CanvasOwner) => {
  const state: { canvas?: VirtualCanvas } = {};
  addHook<CanvasOwner["getPixelRatio"]>(
    renderer,
    "getPixelRatio",
    (get) => () => state.canvas?.pixelRatio ?? get(),
  );
  addHook<CanvasOwner["getDrawingBufferSize"]>(
    renderer,
    "getDrawingBufferSize",
    (get) => (result) => (state.canvas ? result.set(state.canvas.width, state.canvas.height) : get(result)),
  );
  addHook<CanvasOwner["getViewport"]>(
    renderer,
    "getViewport",
    (get) => (result) =>
      state.canvas
        ? result.set(0, 0, state.canvas.width, state.canvas.height).divideScalar(state.canvas.pixelRatio)
        : get(result),
  );
  return state;
});

/** Makes the renderer describe a tile as its canvas. Returns the still's pixels for each pixel of the real canvas. */
export function showTileAsCanvas(renderer: CanvasOwner, tile: Tile, override: Override): number {
  const pixelRatio = tile.fullHeight / (renderer.getViewport(new Vector4()).height || tile.fullHeight);
  const magnification = pixelRatio / renderer.getPixelRatio();
  override(stateOf(renderer), { canvas: { pixelRatio, width: tile.x.length, height: tile.y.length } });
  return magnification;
}
