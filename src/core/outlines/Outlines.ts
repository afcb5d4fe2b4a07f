import {
  type Camera,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  type Fog,
  type FogExp2,
  GreaterEqualDepth,
  LinearFilter,
  type MaterialParameters,
  NearestFilter,
  type Object3D,
  type PerspectiveCamera,
  RenderTarget,
  RGFormat,
  type Scene,
  type Texture,
  UnsignedInt248Type,
  UnsignedIntType,
  UnsignedShortType,
  Vector4,
} from "three";
import { ObjectSet } from "../ObjectSet.js";
import type { Override } from "../overrides.js";
import { withOverrides } from "../overrides.js";
import type { PassInput } from "../passes/ViewportTable.js";
import type { Rectangle } from "../stills/readFramebuffer.js";
import type { GBufferRender } from "./gBufferRender.js";
import { markGBufferRender } from "./gBufferRender.js";
import type { OutlineValues } from "./layouts.js";
import { outlineConstants, outlineLayout } from "./layouts.js";
import type { OutlinePlan, Piece } from "./OutlinePlan.js";
import type { DepthFormat } from "./outlineCamera.js";
import { describeDepth, outlineCameraFor } from "./outlineCamera.js";

// For each view, the solid meshes are rendered again into a G-buffer, with a margin around the view. Four stages follow:
// - "edges" finds each boundary between two texels that is a silhouette, a crease or a joint between parts.
// - "trace" follows each line of those edge samples, to drop specks and to smooth its position and its weight.
// - "rows" finds the nearest sample in each row.
// - "columns" finds the nearest of those, and writes the signed distance to that line's border, which the pass reads.
// For an SVG, "blocks" replaces the last two. It reduces the samples to a smaller image, which is read back.

export const stages = ["edges", "trace", "rows", "columns", "blocks"] as const;
export type Stage = (typeof stages)[number];

/** The first stage writes depth only where it finds an edge. The GPU's depth test then skips the rest of the second. */
export const depthSettings: Partial<Record<Stage, MaterialParameters>> = {
  edges: { depthTest: true, depthWrite: true },
  trace: { depthTest: true, depthFunc: GreaterEqualDepth },
};

/** The members of both renderers that outlines use. */
export interface OutlineRenderer {
  autoClear: boolean;
  autoClearColor: boolean;
  autoClearDepth: boolean;
  autoClearStencil: boolean;
  xr: { enabled: boolean };
  info: { autoReset: boolean };
  render(scene: Object3D, camera: Camera): unknown;
}

/** The values of a line's strength in a scene with fog. Without fog, one bit tells whether a part is outlined. */
const fogLevels = 128;

const createTarget = (filter: typeof NearestFilter | typeof LinearFilter = NearestFilter): RenderTarget =>
  new RenderTarget(1, 1, { depthBuffer: false, minFilter: filter, magFilter: filter });

const createDistanceMap = (): RenderTarget =>
  new RenderTarget(1, 1, { format: RGFormat, depthBuffer: false });

export function createGBuffer(hasStencil: boolean, isReversed: boolean): RenderTarget {
  const depthTexture = new DepthTexture(
    1,
    1,
    isReversed ? FloatType : hasStencil ? UnsignedInt248Type : UnsignedIntType,
  );
  if (hasStencil) depthTexture.format = DepthStencilFormat;
  return Object.assign(createTarget(), { depthBuffer: true, stencilBuffer: hasStencil, depthTexture });
}

const hasFog = (scene: Object3D): boolean => Boolean((scene as Scene).fog || Reflect.get(scene, "fogNode"));

function describeFog(scene: Object3D): OutlineValues {
  const { near = 1e18, far = 2e18, density = 0 } = ((scene as Scene).fog ?? {}) as Partial<Fog & FogExp2>;
  return {
    fog: [near, Math.max(far, near + 1e-6 * Math.abs(near) + 1e-9), density],
    strengthLevels: hasFog(scene) ? fogLevels : 2,
  };
}

/** Draws a scene's outlines into a map of distances. Each renderer has a subclass with its shaders. */
export abstract class Outlines<Renderer extends OutlineRenderer = OutlineRenderer> {
  readonly uniforms = outlineLayout.pack({});
  readonly gBuffer: RenderTarget;
  /** The target of each stage. shaders/outlines/texels.glsl describes their channels. */
  readonly targets: Record<Stage, RenderTarget> = {
    edges: createTarget(),
    trace: createTarget(LinearFilter),
    rows: createTarget(LinearFilter),
    columns: createDistanceMap(),
    blocks: createTarget(),
  };
  /** The distance map of the ghosts' lines. It is allocated only if a frame has a faint ghost. */
  readonly ghostMap: RenderTarget = createDistanceMap();
  /** The side of the GPU's largest texture. */
  abstract readonly maxSize: number;
  /** 1 if a fragment's y runs up, and -1 if it runs down. */
  protected abstract readonly ySign: number;

  constructor(
    protected readonly renderer: Renderer,
    hasStencil: boolean,
    isReversed: boolean,
  ) {
    this.gBuffer = createGBuffer(hasStencil, isReversed);
    const depthTexture = new DepthTexture(1, 1, UnsignedShortType);
    // A shared depth texture belongs to the first target that gets it, and WebGPURenderer resizes it only with that owner.
    // "trace" must be the owner, because NodeOutlines draws to it first.
    for (const target of [this.targets.trace, this.targets.edges])
      Object.assign(target, { depthBuffer: true, depthTexture });
  }

  /** Fills the distance map of the last stage. If any view has a faint ghost, it also fills `ghostMap` and returns `true`. */
  render(scene: Object3D, input: PassInput, plan: OutlinePlan): boolean {
    const { ghostMap, targets } = this;
    const size = [input.width, input.height].map((side) => Math.ceil(plan.mapScale * side));
    targets.columns.setSize(size[0], size[1]);
    targets.rows.setSize(Math.ceil((plan.size.x * plan.mapScale) / plan.scale), plan.size.y);
    let hasGhosts = false;
    for (const piece of plan.pieces) {
      this.findEdges(scene, plan, piece, (subject) => {
        if (subject === "ghosts" && !hasGhosts) {
          ghostMap.setSize(size[0], size[1]);
          if (plan.pieces.length > 1) this.clear(ghostMap);
          hasGhosts = true;
        }
        const map = subject === "ghosts" ? ghostMap : targets.columns;
        this.placeInMap(plan, piece, map);
        this.drawStage("rows", targets.rows);
        this.drawStage("columns", map);
      });
    }
    return hasGhosts;
  }

  /** Finds one piece's edges: those of the solid things, and then those of any faint ghosts. `use` must read them from the "trace" target. */
  findEdges(
    scene: Object3D,
    plan: OutlinePlan,
    { view, area }: Piece,
    use: (subject: GBufferRender["subject"]) => void,
  ): void {
    const { gBuffer, targets, uniforms, ySign } = this;
    for (const target of [gBuffer, targets.edges, targets.trace]) target.setSize(plan.size.x, plan.size.y);
    const camera = outlineCameraFor(view.camera as Camera, view.viewport, area);
    const { x, y, width, height } = view.wholeFrame;
    const [left, bottom] = [x - area.x, ySign > 0 ? y - area.y : area.y + area.height - y - height];
    outlineLayout.pack(
      {
        ...plan.describe(ySign),
        ...describeFog(scene),
        ...describeDepth(camera, this.depthFormatOf(camera as PerspectiveCamera), gBuffer.viewport, ySign),
        texelSize: [1 / plan.size.x, 1 / plan.size.y],
        frameBounds: new Vector4(left, bottom, left + width, bottom + height)
          .multiplyScalar(plan.scale)
          .toArray(),
      },
      uniforms,
    );
    const { objects } = plan.style;
    const outlined = objects ? new ObjectSet(objects) : undefined;
    for (const subject of ["solids", "ghosts"] as const) {
      const render: GBufferRender = { subject, outlined, hasFog: hasFog(scene), uniforms };
      markGBufferRender(camera, render);
      this.renderGBuffer(scene, camera, subject === "solids");
      this.drawStage("edges", targets.edges);
      this.drawStage("trace", targets.trace);
      use(subject);
      if (!render.hasGhosts) return;
    }
  }

  /** Reads the samples that `findEdges` has just found. */
  readBlocks(): ImageData {
    const { blocks, trace } = this.targets;
    const [width, height] = [trace.width, trace.height].map((side) => side / outlineConstants.blockSide);
    blocks.setSize(width, height);
    this.drawStage("blocks", blocks);
    return this.read(blocks, { x: 0, y: 0, width, height });
  }

  dispose(): void {
    for (const target of [this.gBuffer, this.ghostMap, ...Object.values(this.targets)]) target.dispose();
  }

  protected abstract depthFormatOf(camera: PerspectiveCamera): DepthFormat;

  /** Renders the scene to the G-buffer, without its background or shadow maps, and with its hooks muted. */
  protected abstract drawScene(scene: Scene, camera: Camera, override: Override): void;

  /** Draws a stage. A target with a depth buffer has its colour cleared first, and for "edges" its depth too. */
  protected abstract drawStage(stage: Stage, target: RenderTarget): void;

  /** Clears a target's colour to zero. */
  protected abstract clear(target: RenderTarget): void;

  protected abstract read(target: RenderTarget, area: Rectangle): ImageData;

  /** Returns the texture that a stage reads. The first also reads the G-buffer's depth. */
  protected sourceOf(stage: Stage): Texture {
    const { edges, trace, rows } = this.targets;
    return { edges: this.gBuffer, trace: edges, rows: trace, columns: rows, blocks: trace }[stage].texture;
  }

  /** Before the ghosts' render only the colour is cleared. The solid meshes' depth stays, and hides the ghosts' lines behind them. */
  private renderGBuffer(scene: Object3D, camera: Camera, isFirst: boolean): void {
    const { renderer } = this;
    if (!isFirst) this.clear(this.gBuffer);
    withOverrides((override) => {
      override(renderer.xr, { enabled: false });
      override(renderer.info, { autoReset: false });
      override<OutlineRenderer>(renderer, {
        autoClear: isFirst,
        autoClearColor: isFirst,
        autoClearDepth: isFirst,
        autoClearStencil: isFirst,
      });
      this.drawScene(scene as Scene, camera, override);
    });
  }

  /** Aims the two searches at the part of the distance map that a piece fills. */
  private placeInMap(
    { scale, mapScale, size, search }: OutlinePlan,
    { visible, area }: Piece,
    columns: RenderTarget,
  ): void {
    const { rows } = this.targets;
    const [left, bottom] = [visible.x, visible.y].map((start) => Math.floor(mapScale * start));
    const [right, top] = [visible.x + visible.width, visible.y + visible.height].map((end) =>
      Math.ceil(mapScale * end),
    );
    const isUpward = this.ySign > 0;
    columns.viewport.set(left, isUpward ? bottom : columns.height - top, right - left, top - bottom);

    // The first column of "rows" is the map's `left`, and its rows are the G-buffer's. Lengths are in the G-buffer's texels.
    const step = scale / mapScale;
    const toFirstPair = search.start + 0.5;
    const startX = step * left - scale * area.x + toFirstPair;
    const startY =
      (isUpward ? step * bottom - scale * area.y : scale * (area.y + area.height) - step * top) + toFirstPair;
    outlineLayout.pack(
      {
        toRowsUV: [(step * rows.width) / size.x, 1, startX / size.x, 0],
        toColumnsUV: [(right - left) / rows.width, (step * (top - bottom)) / size.y, 0, startY / size.y],
      },
      this.uniforms,
    );
  }
}
