import { outputStruct, positionGeometry, uniform, vec4 } from "three/tsl";
import {
  Mesh,
  NoBlending,
  type Node,
  type NodeBuilder,
  NodeMaterial,
  type Renderer,
  type RenderTarget,
  type Scene,
  type Texture,
  Vector4,
} from "three/webgpu";
import { createFullScreenTriangle } from "../../core/fullScreenTriangle.js";
import { areaOf, ClearRecords, greyClearColor } from "../../core/handles/ClearRecord.js";
import type { HandleRegistry } from "../../core/handles/HandleRegistry.js";
import type { HandleState } from "../../core/handles/HandleState.js";
import { goesBeyondFormula } from "../../core/steps/order.js";
import { backgroundName, colorOutputOf } from "../internals/builds.js";
import {
  type ClearColor,
  type ClearListener,
  clearColorOf,
  type RenderContext,
} from "../internals/targets.js";
import type { Vec4 } from "../nodes/uniforms.js";
import type { NodeView } from "./NodeView.js";

/** Writes the colour to its texture of a target, and to each other one what that was cleared to. */
class BackdropMaterial extends NodeMaterial {
  constructor(private readonly clearColor: Vec4) {
    super();
  }

  override setup(builder: NodeBuilder): void {
    const target = builder.renderer.getRenderTarget();
    const outputs = (target?.textures ?? []).map(({ name }) => {
      const cleared = clearColorOf(builder.renderer, name);
      return name === colorOutputOf(target)
        ? this.clearColor
        : vec4(cleared.r, cleared.g, cleared.b, cleared.a);
    });
    this.fragmentNode = outputs.length > 1 ? outputStruct(...outputs) : this.clearColor;
    super.setup(builder);
    this.fragmentNode = null;
  }

  /** The colour is premultiplied already, and has no fog. */
  override setupOutput(_builder: NodeBuilder, color: Node): Node {
    return color;
  }
}

/** The twin of src/webgl/handles/Backdrop.ts, which explains it. */
export class NodeBackdrop implements ClearListener {
  private readonly records = new ClearRecords();
  private readonly color = uniform(new Vector4());
  private readonly mesh = new Mesh(
    createFullScreenTriangle(),
    Object.assign(new BackdropMaterial(this.color), {
      name: "three-noir backdrop",
      vertexNode: vec4(positionGeometry.xy, 0.5, 1),
      blending: NoBlending,
      depthTest: false,
      depthWrite: false,
      premultipliedAlpha: true,
    }),
  );

  constructor(
    private readonly renderer: Renderer,
    private readonly registry: HandleRegistry,
    private readonly view: NodeView,
  ) {
    this.mesh.name = backgroundName;
    this.mesh.layers.enableAll();
  }

  onClear(target: RenderTarget | null, { r, g, b, a }: ClearColor): void {
    const color = new Vector4(r, g, b, a);
    this.records.of(target).recordClear(color, color, areaOf());
  }

  onBackground(scene: Scene, context: RenderContext): Mesh | undefined {
    this.registry.invalidate();
    this.view.invalidate();
    if (context.clearColor) this.onClear(context.renderTarget, context.clearColorValue);
    const record = this.records.of(context.renderTarget);
    const area = areaOf(context.viewportValue, context.scissor && context.scissorValue);
    const showsClear =
      record.showsIn(area) && !scene.backgroundNode && !(scene.background as Texture | null)?.isTexture;
    record.recordDraw(area);

    const handle = showsClear && this.registry.forBackground(scene);
    // Through the glass of an additive AR display, any light would show.
    if (!handle || this.renderer.xr.getEnvironmentBlendMode() === "additive") return undefined;
    return this.convert(handle, record.color, context);
  }

  private convert(handle: HandleState, color: Vector4, context: RenderContext): Mesh | undefined {
    const view = this.view.current();
    handle.update(view);
    const isActive = handle.backgroundIntensity > 0;
    if (context.clearColor && isActive) {
      const { x: r, y: g, z: b } = greyClearColor(color.clone(), true, handle, view);
      Object.assign(context.clearColorValue, { r, g, b });
    }
    if (context.clearColor && !goesBeyondFormula(handle.recipe)) return undefined;

    this.color.value.copy(color);
    // With an empty range three builds the shader and draws nothing. So a later fade builds nothing.
    const isNeeded = isActive && (!context.clearColor || goesBeyondFormula(handle.look.recipe));
    this.mesh.geometry.setDrawRange(0, isNeeded ? 3 : 0);
    return this.mesh;
  }
}
