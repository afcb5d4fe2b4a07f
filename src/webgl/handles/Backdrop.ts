import {
  BufferGeometry,
  type Camera,
  GLSL3,
  Mesh,
  NoBlending,
  type Object3D,
  OrthographicCamera,
  RawShaderMaterial,
  Vector4,
  type WebGLRenderer,
} from "three";
import fragmentShader from "../../../shaders/backdrop.frag?raw";
import vertexShader from "../../../shaders/backdrop.vert?raw";
import {
  activeGrades,
  areaOf,
  type ClearRecord,
  ClearRecords,
  greyClearColor,
} from "../../core/handles/ClearRecord.js";
import type { Grade } from "../../core/handles/grades.js";
import { areWellInFront, leadingPlainDraws, type RenderItem } from "../../core/handles/lateBackground.js";
import { goesBeyondFormula } from "../../core/steps/order.js";
import { drawEncoding, overrideViewport } from "../internals/destination.js";
import { depthRangeOf, forceUniformUpload } from "../internals/draws.js";
import { hasCompileHook } from "../internals/materialHooks.js";
import {
  contextAttributes,
  currentScissor,
  currentSize,
  currentViewport,
  drawMaxValue,
  glClearColor,
  isPremultiplied,
} from "../rendererState.js";
import { findBlankArea } from "./findBlankArea.js";
import type { WebGLViewState } from "./WebGLViewState.js";

/**
 * Applies a scene's handle to the clear colour. A clear runs no shader, so the scene's own clear colour is replaced by
 * its grey. If that is not enough, a full-screen triangle is drawn, and the handle converts it like any surface. The
 * triangle is drawn first, or after the leading opaque draws if lateBackground.ts shows that to be safe.
 */
export class Backdrop {
  readonly material = new RawShaderMaterial({
    name: "three-noir backdrop",
    glslVersion: GLSL3,
    vertexShader,
    fragmentShader,
    uniforms: { clearColor: { value: new Vector4() }, farDepth: { value: 1 } },
    blending: NoBlending,
    depthTest: false,
    depthWrite: false,
  });
  private readonly mesh = new Mesh(new BufferGeometry(), this.material);
  /** The same triangle, for its later position in the render list. */
  private readonly lateMesh = new Mesh(this.mesh.geometry, this.material);
  /** The GL clear colour at the time that the library attached to the renderer. */
  private readonly firstClearColor: Vector4;
  private readonly records = new ClearRecords();
  /** For each target, the grades that act on the background of the scene that is about to be rendered. */
  private readonly expected = new WeakMap<ClearRecord, Grade[]>();
  /** The draws between the triangle's two positions. They have no hooks, so no other render can start among them. */
  private leadingDraws: RenderItem[] = [];
  private isLate = false;
  /** Whether the next triangle covers all that the scene's own clear did, which reaches past the viewport. */
  private coversClear = false;

  constructor(private readonly renderer: WebGLRenderer) {
    this.material.premultipliedAlpha = isPremultiplied(renderer);
    for (const { layers } of [this.mesh, this.lateMesh]) layers.enableAll();
    this.firstClearColor = glClearColor(renderer);
  }

  /** Adds the triangle to a render list. Call it before the scene is cleared and drawn. */
  begin(grades: Grade[], skippedHandleId: number, opaque: RenderItem[]): void {
    const { mesh, lateMesh, material, record } = this;
    const itemOf = (object: Mesh): RenderItem => ({ object, geometry: mesh.geometry, material, group: null });
    if (grades.length > 0) this.expected.set(record, activeGrades(grades, skippedHandleId));
    else this.expected.delete(record);
    this.leadingDraws = [];
    if (grades.length === 0) return;
    if (grades.some((grade) => goesBeyondFormula(grade.recipe))) {
      this.leadingDraws = leadingPlainDraws(opaque, hasCompileHook);
      opaque.splice(this.leadingDraws.length, 0, itemOf(lateMesh));
    }
    opaque.unshift(itemOf(mesh));
  }

  onClear(color: Vector4, clearsDepth: boolean): void {
    const { record, renderer } = this;
    const hasDepth = renderer.getRenderTarget()?.depthBuffer ?? contextAttributes(renderer).depth;
    record.hasCleanDepth = clearsDepth && hasDepth === true;
    record.isOwn = this.expected.has(record);
    const asked = color.clone();
    this.toGrey(color, this.expected.get(record) ?? []);
    const scissor = new Vector4();
    record.recordClear(asked, color, areaOf(currentScissor(this.renderer, scissor) && scissor));
  }

  recordDraw(area: Vector4): void {
    this.record.recordDraw(area);
  }

  /** Calls `drawTriangle` if the triangle is due. Call it at both of its positions, with the grades up to date. */
  draw(
    object: Object3D,
    grades: Grade[],
    view: WebGLViewState,
    camera: Camera,
    drawTriangle: () => void,
  ): void {
    const { material, renderer, leadingDraws } = this;
    if (object === this.mesh) {
      const isDue = this.fillIn(grades, view);
      this.isLate =
        isDue && leadingDraws.length > 0 && this.record.hasCleanDepth && areWellInFront(leadingDraws, camera);
      this.leadingDraws = [];
      if (!isDue || this.isLate) return;
    } else if (!this.isLate) return;
    material.depthTest = this.isLate;
    material.uniforms.farDepth.value = depthRangeOf(renderer, null)[1] > 0 ? 1 : 0;
    this.isLate = false;
    forceUniformUpload(renderer);
    const { width, height } = currentSize(renderer);
    const viewport = currentViewport(renderer, new Vector4());
    if (this.coversClear) overrideViewport(renderer, new Vector4(0, 0, width, height));
    drawTriangle();
    overrideViewport(renderer, viewport);
  }

  compile(): void {
    this.renderer.compile(this.mesh, new OrthographicCamera());
  }

  /** Sets up the triangle, and returns whether the view shows a clear colour. */
  private fillIn(grades: Grade[], { area, skippedHandleId }: WebGLViewState): boolean {
    const { record, renderer } = this;
    this.coversClear = record.isOwn;
    record.isOwn = false;
    this.expected.delete(record);
    if (!record.isKnown) {
      // A composer clears before it renders the scene, so a new handle has not yet attached to the renderer and missed
      // that clear.
      const { firstClearColor: color } = this;
      record.recordClear(color, color, findBlankArea(renderer, color, area));
    }
    // An additive AR display would show any light that the look adds to the background.
    if (!record.showsIn(area) || renderer.xr.getEnvironmentBlendMode() === "additive") return false;

    const active = activeGrades(grades, skippedHandleId);
    const error = this.toGrey(record.color.clone(), active).sub(record.written).manhattanLength();
    const isNeeded = error > 1e-5 || active.some((grade) => goesBeyondFormula(grade.look.recipe));
    // The clear colour is now gone outside this view too, so a later view must draw it again.
    if (isNeeded && this.coversClear) record.written.setScalar(-1);
    this.material.uniforms.clearColor.value.copy(record.color);
    // With an infinite draw range, three compiles the program but draws nothing. A later fade then needs no compile.
    this.mesh.geometry.setDrawRange(0, isNeeded ? 3 : Number.POSITIVE_INFINITY);
    return true;
  }

  private get record(): ClearRecord {
    return this.records.of(this.renderer.getRenderTarget());
  }

  private toGrey(color: Vector4, grades: Grade[]): Vector4 {
    const { renderer } = this;
    const destination = { encoding: drawEncoding(renderer), maxValue: drawMaxValue(renderer) };
    return greyClearColor(color, isPremultiplied(renderer), grades, destination);
  }
}
