import {
  BufferGeometry,
  type Material,
  Mesh,
  NoBlending,
  NormalBlending,
  ShaderMaterial,
  Vector4,
  type WebGLRenderer,
} from "three";
import fragmentShader from "../../../shaders/backdrop.frag?raw";
import vertexShader from "../../../shaders/backdrop.vert?raw";
import {
  type ClearRecord,
  ClearRecords,
  intersectArea,
  setUnbounded,
} from "../../core/handles/ClearRecord.js";
import type { HandleState } from "../../core/handles/HandleState.js";
import { ClearWatcher } from "../internals/clears.js";
import { forceUniformUpload, hasReversedDepth } from "../internals/draws.js";
import type { RenderItem } from "../internals/renderLists.js";
import { contextAttributes, currentScissor } from "../rendererState.js";
import type { WebGLView } from "./WebGLView.js";

const area = /* @__PURE__ */ new Vector4();
const scissor = /* @__PURE__ */ new Vector4();
const difference = /* @__PURE__ */ new Vector4();
const greyed = /* @__PURE__ */ new Vector4();

/** Whether the depth buffer will show just where the material has drawn. A user's shader may draw at the far plane. */
function marksDepth({ material }: { material: Material }): boolean {
  const { depthTest, depthWrite, colorWrite, blending } = material;
  return (
    depthTest && depthWrite && colorWrite && blending === NormalBlending && !("isShaderMaterial" in material)
  );
}

/**
 * Converts the colour that a view was cleared to. No shader runs for a clear, so the backdrop stands first among
 * the scene's draws. A plain grey then takes a second clear. A film look takes a triangle, which waits for the
 * opaque objects where it can, so that it shades only the pixels that they leave.
 */
export class Backdrop {
  readonly material = new ShaderMaterial({
    name: "three-noir backdrop",
    vertexShader,
    fragmentShader,
    uniforms: { clearColor: { value: new Vector4() }, farDepth: { value: 1 } },
    blending: NoBlending,
    depthWrite: false,
  });
  private readonly geometry = new BufferGeometry();
  private readonly first = this.createItem();
  /** In place of `first`, when `last` follows the opaque objects. */
  private readonly firstOfTwo = this.createItem();
  private readonly last = this.createItem();

  private readonly clears: ClearWatcher;
  private readonly records = new ClearRecords();
  private readonly withClearDepth = new WeakSet<ClearRecord>();
  private readonly waiting = new WeakSet<ClearRecord>();

  constructor(
    private readonly renderer: WebGLRenderer,
    onClear: () => void,
  ) {
    this.clears = new ClearWatcher(renderer, (clearsDepth) => {
      this.recordClear(clearsDepth, this.clearArea());
      onClear();
    });
    this.geometry.setDrawRange(0, 3);
    this.watchState();
    // Clears from before now went unseen, but a renderer that has never rendered holds nothing else.
    if (renderer.info.render.frame === 0) this.recordClear(false, setUnbounded(area));
  }

  watchState(): void {
    this.clears.watchState();
  }

  addTo(opaque: RenderItem[], handle: HandleState): void {
    const canWait = handle.look !== undefined && opaque.every(marksDepth);
    opaque.unshift(canWait ? this.firstOfTwo : this.first);
    if (canWait) opaque.push(this.last);
  }

  recordDraw(view: WebGLView): void {
    this.record.recordDraw(view.area);
  }

  /** Call it in place of the draw of one of the backdrop's meshes. Returns whether that draw is needed. */
  prepare(mesh: object, handle: HandleState, view: WebGLView): boolean {
    const { record, renderer } = this;
    if (mesh === this.last.object) return this.waiting.delete(record) && this.prepareTriangle(true);
    this.waiting.delete(record);
    // Through the glass of an additive AR display, any light would show.
    if (!record.showsIn(view.area) || renderer.xr.getEnvironmentBlendMode() === "additive") return false;

    handle.update(view);
    if (this.clearToGrey(handle, view) && !handle.hasFilmLook) return false;
    if (mesh === this.first.object || !this.withClearDepth.has(record)) return this.prepareTriangle(false);
    this.waiting.add(record);
    return false;
  }

  private get record(): ClearRecord {
    return this.records.of(this.renderer.getRenderTarget());
  }

  private createItem(): RenderItem {
    const { geometry, material } = this;
    const object = new Mesh(geometry, material);
    object.layers.enableAll();
    return { object, geometry, material, group: null };
  }

  /** What a clear would reach now. */
  private clearArea(): Vector4 {
    setUnbounded(area);
    return currentScissor(this.renderer, scissor) ? intersectArea(area, scissor) : area;
  }

  private recordClear(clearsDepth: boolean, cleared: Vector4): void {
    const { record, renderer } = this;
    const { premultipliedAlpha = true, depth } = contextAttributes(renderer);
    record.recordClear(this.clears.color, premultipliedAlpha, cleared);
    if (clearsDepth && (renderer.getRenderTarget()?.depthBuffer ?? depth)) this.withClearDepth.add(record);
    else this.withClearDepth.delete(record);
  }

  /**
   * Returns whether the view is now grey. A clear reaches past the viewport, as far as the scissor, so it may be
   * repeated only if nothing has been drawn there.
   */
  private clearToGrey(handle: HandleState, view: WebGLView): boolean {
    const { record } = this;
    if (!record.showsIn(this.clearArea())) return record.greyedBy === handle.revision;
    // A grey, such as black, may be right already.
    const change = difference
      .subVectors(record.getGreyedColor(handle, view, greyed), record.color)
      .manhattanLength();
    if (change > 1e-6) this.clears.clearTo(greyed);
    if (!currentScissor(this.renderer, scissor)) record.greyedBy = handle.revision;
    return true;
  }

  private prepareTriangle(depthTest: boolean): true {
    const { material, record, renderer } = this;
    material.depthTest = depthTest;
    // An opaque colour is the same either way, and then takes the fast path.
    const premultipliedAlpha = record.isPremultiplied && record.color.w < 1;
    if (premultipliedAlpha !== material.premultipliedAlpha)
      Object.assign(material, { premultipliedAlpha, needsUpdate: true });
    material.uniforms.clearColor.value.copy(record.color);
    material.uniforms.farDepth.value = hasReversedDepth(renderer) ? 0 : 1;
    forceUniformUpload(renderer);
    return true;
  }
}
