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
import { withoutGreyscale } from "../handles/withoutGreyscale.js";
import { ObjectSet } from "../ObjectSet.js";
import type { Override } from "../overrides.js";
import { withOverrides } from "../overrides.js";
import type { PassInput } from "../passes/ViewportTable.js";
import { markGBufferRender } from "./GBufferDraws.js";
import type { OutlineValues } from "./layouts.js";
import { outlineLayout } from "./layouts.js";
import type { OutlinePlan, Piece } from "./OutlinePlan.js";
import type { DepthFormat } from "./outlineCamera.js";
import { describeDepth, outlineCameraFor } from "./outlineCamera.js";

// For each view, the solid meshes are rendered again into a G-buffer, with a margin around the view. Four stages follow:
// - "edges" finds each boundary between two texels that is a silhouette, a crease or a joint between parts.
// - "trace" follows each line of those edge samples, to drop specks and to smooth its position and its weight.
// - "rows" finds the nearest sample in each row.
// - "columns" finds the nearest of those, and writes the signed distance to that line's border, which the pass reads.

export const stages = ["edges", "trace", "rows", "columns"] as const;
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
    columns: new RenderTarget(1, 1, { format: RGFormat, depthBuffer: false }),
  };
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
    for (const target of [this.targets.edges, this.targets.trace])
      Object.assign(target, { depthBuffer: true, depthTexture });
  }

  /** Fills the distance map, which is the target of the last stage. */
  render(scene: Object3D, input: PassInput, plan: OutlinePlan): void {
    const { rows, columns } = this.targets;
    columns.setSize(Math.ceil(plan.mapScale * input.width), Math.ceil(plan.mapScale * input.height));
    rows.setSize(Math.ceil((plan.size.x * plan.mapScale) / plan.scale), plan.size.y);
    for (const piece of plan.pieces) {
      this.findEdges(scene, plan, piece);
      this.placeInMap(plan, piece);
      this.drawStages("rows", "columns");
    }
  }

  /** Renders one piece's G-buffer, and leaves its edge samples in the target of the "trace" stage. */
  findEdges(scene: Object3D, plan: OutlinePlan, { view, area }: Piece): void {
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
    markGBufferRender(camera, {
      outlined: objects ? new ObjectSet(objects) : undefined,
      hasFog: hasFog(scene),
      uniforms,
    });
    this.renderGBuffer(scene, camera);
    this.drawStages("edges", "trace");
  }

  dispose(): void {
    for (const target of [this.gBuffer, ...Object.values(this.targets)]) target.dispose();
  }

  protected abstract depthFormatOf(camera: PerspectiveCamera): DepthFormat;

  /** Renders the scene to the G-buffer, without its background or shadow maps, and with its hooks muted. */
  protected abstract drawScene(scene: Scene, camera: Camera, override: Override): void;

  protected abstract drawStage(stage: Stage): void;

  /** Returns the texture that a stage reads. The first also reads the G-buffer's depth. */
  protected sourceOf(stage: Stage): Texture {
    return (this.targets[stages[stages.indexOf(stage) - 1]] ?? this.gBuffer).texture;
  }

  private renderGBuffer(scene: Object3D, camera: Camera): void {
    const { renderer } = this;
    withOverrides((override) => {
      override(renderer.xr, { enabled: false });
      override(renderer.info, { autoReset: false });
      override<OutlineRenderer>(renderer, {
        autoClear: true,
        autoClearColor: true,
        autoClearDepth: true,
        autoClearStencil: true,
      });
      withoutGreyscale(() => this.drawScene(scene as Scene, camera, override));
    });
  }

  /** Aims the two searches at the part of the distance map that a piece fills. */
  private placeInMap({ scale, mapScale, size, search }: OutlinePlan, { visible, area }: Piece): void {
    const { rows, columns } = this.targets;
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

  private drawStages(...names: Stage[]): void {
    withOverrides((override) => {
      override<OutlineRenderer>(this.renderer, { autoClear: false });
      for (const stage of names) this.drawStage(stage);
    });
  }
}
