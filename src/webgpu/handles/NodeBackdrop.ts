import { positionGeometry, uniform, vec4 } from "three/tsl";
import {
  Mesh,
  NoBlending,
  NodeMaterial,
  type Renderer,
  type RenderTarget,
  type Scene,
  type Texture,
  Vector4,
} from "three/webgpu";
import { createFullScreenTriangle } from "../../core/fullScreenTriangle.js";
import {
  type ClearRecord,
  ClearRecords,
  intersectArea,
  setUnbounded,
} from "../../core/handles/ClearRecord.js";
import type { HandleRegistry } from "../../core/handles/HandleRegistry.js";
import type { HandleState } from "../../core/handles/HandleState.js";
import type { ClearColor, ClearListener, RenderContext } from "../internals/targets.js";
import { NodeView } from "./NodeView.js";

const area = /* @__PURE__ */ new Vector4();
const scratch = /* @__PURE__ */ new Vector4();

/**
 * Converts the colour that a view was cleared to. A render's own clear is made in the plain grey. A film look, or
 * an earlier clear, takes a triangle in that colour, which the scene's handle converts as it does any surface.
 */
export class NodeBackdrop implements ClearListener {
  private readonly records = new ClearRecords();
  private readonly view = new NodeView();
  private readonly color = uniform(new Vector4());
  private readonly mesh = new Mesh(
    createFullScreenTriangle(),
    Object.assign(new NodeMaterial(), {
      name: "three-noir backdrop",
      vertexNode: vec4(positionGeometry.xy, 0.5, 1),
      fragmentNode: this.color,
      blending: NoBlending,
      depthTest: false,
      depthWrite: false,
      premultipliedAlpha: true,
      fog: false,
    }),
  );

  constructor(
    private readonly renderer: Renderer,
    private readonly registry: HandleRegistry,
  ) {
    this.mesh.layers.enableAll();
  }

  onClear(target: RenderTarget | null, { r, g, b, a }: ClearColor): void {
    this.records.of(target).recordClear(scratch.set(r, g, b, a), true, setUnbounded(area));
  }

  onBackground(scene: Scene, context: RenderContext): Mesh | undefined {
    this.registry.invalidate();
    if (context.clearColor) this.onClear(context.renderTarget, context.clearColorValue);
    const record = this.records.of(context.renderTarget);
    intersectArea(setUnbounded(area), context.viewportValue);
    if (context.scissor) intersectArea(area, context.scissorValue);
    const showsClear =
      record.showsIn(area) && !scene.backgroundNode && !(scene.background as Texture | null)?.isTexture;
    record.recordDraw(area);

    const handle = showsClear && this.registry.forBackground(scene);
    // Through the glass of an additive AR display, any light would show.
    if (
      !handle ||
      handle.backgroundIntensity === 0 ||
      this.renderer.xr.getEnvironmentBlendMode() === "additive"
    ) {
      return undefined;
    }
    return this.convert(handle, record, context);
  }

  private convert(handle: HandleState, record: ClearRecord, context: RenderContext): Mesh | undefined {
    handle.update(this.view.begin(this.renderer, null));
    if (context.clearColor) {
      const { x: r, y: g, z: b } = record.getGreyedColor(handle, this.view, scratch);
      Object.assign(context.clearColorValue, { r, g, b });
      if (!handle.hasFilmLook) return undefined;
    }
    // A triangle would also write to the other attachments, which hold data.
    if ((context.renderTarget?.textures.length ?? 1) > 1) return undefined;
    this.color.value.copy(record.color).divideScalar(record.color.w).setW(record.color.w);
    return this.mesh;
  }
}
