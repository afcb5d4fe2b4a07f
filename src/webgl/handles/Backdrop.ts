import {
  BufferGeometry,
  type Camera,
  GLSL3,
  Mesh,
  NoBlending,
  type Object3D,
  OrthographicCamera,
  type Scene,
  ShaderMaterial,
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
import { areWellInFront, leadingPlainDraws } from "../../core/handles/lateBackground.js";
import type { RenderItem } from "../../core/internals/drawLists.js";
import type { Recipe } from "../../core/Recipe.js";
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

/** The triangle's one draw for a view. */
interface Plan {
  /** `"first"` is before every other draw, and `"late"` after the leading opaque ones. */
  position: "first" | "late";
  /**
   * A scene's own clear reaches past its viewport, so the triangle then covers the `"target"`. With `"nothing"` three only
   * compiles the program, so that a later fade needs no compile.
   */
  covers: "target" | "viewport" | "nothing";
}

/** A raw material would have one program for all targets, which must then choose its encoding for each pixel. */
function createMaterial(premultipliedAlpha: boolean): ShaderMaterial {
  return new ShaderMaterial({
    name: "three-noir backdrop",
    glslVersion: GLSL3,
    vertexShader,
    fragmentShader,
    uniforms: { clearColor: { value: new Vector4() }, farDepth: { value: 1 } },
    blending: NoBlending,
    depthTest: false,
    depthWrite: false,
    toneMapped: false,
    premultipliedAlpha,
  });
}

/**
 * Applies a scene's handle to the clear colour. A clear runs no shader, so the scene's own clear colour is replaced by
 * its grey. If that is not enough, a full-screen triangle is drawn, and the handle converts it like any surface. The
 * triangle is drawn first, or after the leading opaque draws if lateBackground.ts shows that to be safe.
 */
export class Backdrop {
  /** Each recipe has its own, so that one scene's background does not pay for the steps of another's. */
  private readonly materials = new Map<Recipe, ShaderMaterial>();
  private readonly mesh = new Mesh(new BufferGeometry());
  /** The same triangle, for its later position in the render list. */
  private readonly lateMesh = new Mesh(this.mesh.geometry);
  /** The GL clear colour at the time that the library attached to the renderer. */
  private readonly firstClearColor: Vector4;
  private readonly records = new ClearRecords();
  /** For each target, the grades that act on the background of the scene that is about to be rendered. */
  private readonly expected = new WeakMap<ClearRecord, Grade[]>();
  /** The draws between the triangle's two positions. They have no hooks, so no other render can start among them. */
  private leadingDraws: RenderItem[] = [];
  private plan: Plan | undefined;

  constructor(private readonly renderer: WebGLRenderer) {
    for (const { layers } of [this.mesh, this.lateMesh]) layers.enableAll();
    this.firstClearColor = glClearColor(renderer);
  }

  /** Adds the triangle to a render list. Call it before the scene is cleared and drawn. */
  begin(grades: Grade[], skippedHandleId: number, opaque: RenderItem[]): void {
    const { mesh, lateMesh, record } = this;
    if (grades.length > 0) this.expected.set(record, activeGrades(grades, skippedHandleId));
    else this.expected.delete(record);
    this.leadingDraws = [];
    if (grades.length === 0) return;
    const material = this.materialFor(grades[0].recipe);
    const itemOf = (object: Mesh): RenderItem => ({ object, geometry: mesh.geometry, material, group: null });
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
    const asked = color.clone();
    this.toGrey(color, this.expected.get(record) ?? []);
    const scissor = new Vector4();
    record.recordClear(
      asked,
      color,
      areaOf(currentScissor(this.renderer, scissor) && scissor),
      this.expected.has(record) ? "this render" : "earlier",
    );
  }

  recordDraw(area: Vector4): void {
    this.record.recordDraw(area);
  }

  /** Calls `drawTriangle` if the triangle is due. Call it at both of its positions, with the grades up to date. */
  draw(
    object: Object3D,
    material: ShaderMaterial,
    grades: Grade[],
    view: WebGLViewState,
    camera: Camera,
    drawTriangle: () => void,
  ): void {
    const { renderer } = this;
    const position = object === this.mesh ? "first" : "late";
    if (position === "first") this.plan = this.makePlan(grades, view, camera);
    if (this.plan?.position !== position) return;
    const { covers } = this.plan;
    this.plan = undefined;

    material.depthTest = position === "late";
    material.uniforms.farDepth.value = depthRangeOf(renderer, null)[1] > 0 ? 1 : 0;
    material.uniforms.clearColor.value.copy(this.record.color);
    // three skips a draw with an infinite range, after it has compiled the program.
    this.mesh.geometry.setDrawRange(0, covers === "nothing" ? Number.POSITIVE_INFINITY : 3);
    // The clear colour is about to go outside this view too, so a later view must draw it again.
    if (covers === "target") this.record.written = undefined;
    forceUniformUpload(renderer);
    const { width, height } = currentSize(renderer);
    const viewport = currentViewport(renderer, new Vector4());
    if (covers === "target") overrideViewport(renderer, new Vector4(0, 0, width, height));
    drawTriangle();
    overrideViewport(renderer, viewport);
  }

  draws(object: Object3D): boolean {
    return object === this.mesh || object === this.lateMesh;
  }

  materialFor(recipe: Recipe): ShaderMaterial {
    const material = this.materials.get(recipe) ?? createMaterial(isPremultiplied(this.renderer));
    this.materials.set(recipe, material);
    return material;
  }

  /** three keys every program by the scene's lights. */
  compile(material: ShaderMaterial, scene: Scene): void {
    this.renderer.compile(new Mesh(this.mesh.geometry, material), new OrthographicCamera(), scene);
  }

  /** Uses up what `begin` and the clear have recorded. There is no plan if the view does not show a clear colour. */
  private makePlan(grades: Grade[], view: WebGLViewState, camera: Camera): Plan | undefined {
    const { record, renderer, leadingDraws } = this;
    const extent = record.origin === "this render" ? "target" : "viewport";
    // A composer clears before it renders the scene, so a new handle attaches to the renderer too late to see that clear.
    if (record.origin === "unseen") {
      const { firstClearColor: color } = this;
      record.recordClear(color, color, findBlankArea(renderer, color, view.area));
    }
    record.origin = "earlier";
    this.expected.delete(record);
    this.leadingDraws = [];
    // An additive AR display would show any light that the look adds to the background.
    if (!record.showsIn(view.area) || renderer.xr.getEnvironmentBlendMode() === "additive") return undefined;

    const canBeLate = leadingDraws.length > 0 && record.hasCleanDepth && areWellInFront(leadingDraws, camera);
    return {
      position: canBeLate ? "late" : "first",
      covers: this.isClearEnough(activeGrades(grades, view.skippedHandleId)) ? "nothing" : extent,
    };
  }

  /** Tells whether the cleared area already shows the result of these grades. */
  private isClearEnough(grades: Grade[]): boolean {
    const { color, written } = this.record;
    if (!written || grades.some((grade) => goesBeyondFormula(grade.look.recipe))) return false;
    return this.toGrey(color.clone(), grades).sub(written).manhattanLength() <= 1e-5;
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
