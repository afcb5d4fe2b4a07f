import {
  BufferGeometry,
  GLSL3,
  Mesh,
  NoBlending,
  OrthographicCamera,
  RawShaderMaterial,
  Vector4,
  type WebGLRenderer,
} from "three";
import fragmentShader from "../../../shaders/backdrop.frag?raw";
import vertexShader from "../../../shaders/backdrop.vert?raw";
import {
  actingLayers,
  areaOf,
  type ClearRecord,
  ClearRecords,
  greyClearColor,
} from "../../core/handles/ClearRecord.js";
import type { Layer } from "../../core/handles/layers.js";
import { goesBeyondFormula } from "../../core/steps/order.js";
import { drawEncoding } from "../internals/destination.js";
import { forceUniformUpload } from "../internals/draws.js";
import type { RenderItem } from "../internals/watchRenderer.js";
import { currentScissor, drawMaxValue, glClearColor, isPremultiplied } from "../rendererState.js";
import { findBlankArea } from "./findBlankArea.js";
import type { WebGLView } from "./WebGLView.js";

/**
 * Converts the colour that a view was cleared to. No shader runs for a clear, so a scene's own is made in the
 * formula's grey. Where that is not enough, a triangle is drawn before all else, and the handle converts that.
 */
export class Backdrop {
  readonly material = new RawShaderMaterial({
    name: "three-noir backdrop",
    glslVersion: GLSL3,
    vertexShader,
    fragmentShader,
    uniforms: { clearColor: { value: new Vector4() } },
    blending: NoBlending,
    depthTest: false,
    depthWrite: false,
  });
  private readonly mesh = new Mesh(new BufferGeometry(), this.material);
  /** What GL would have cleared to when the renderer was met. */
  private readonly firstClearColor: Vector4;
  private readonly records = new ClearRecords();
  /** What acts on the background of the scene that is about to be drawn to a target. */
  private readonly expected = new WeakMap<ClearRecord, Layer[]>();

  constructor(private readonly renderer: WebGLRenderer) {
    this.material.premultipliedAlpha = isPremultiplied(renderer);
    this.mesh.layers.enableAll();
    this.firstClearColor = glClearColor(renderer);
  }

  /** Call it before a scene's clear and draws. */
  begin(layers: Layer[], deferredId: number, opaque: RenderItem[]): void {
    const { mesh, material, record } = this;
    this.expected.set(record, actingLayers(layers, deferredId));
    if (layers.length > 0) opaque.unshift({ object: mesh, geometry: mesh.geometry, material, group: null });
  }

  onClear(color: Vector4): void {
    const { record } = this;
    const asked = color.clone();
    this.toGrey(color, this.expected.get(record) ?? []);
    const scissor = new Vector4();
    record.recordClear(asked, color, areaOf(currentScissor(this.renderer, scissor) && scissor));
  }

  recordDraw(area: Vector4): void {
    this.record.recordDraw(area);
  }

  /** Call it before the triangle's draw, with the layers up to date. Returns whether to make that call. */
  prepare(layers: Layer[], { area, deferredId }: WebGLView): boolean {
    const { record, renderer } = this;
    this.expected.delete(record);
    if (!record.isKnown) {
      // A composer clears before its scene is drawn, and so before a new handle has met the renderer.
      const { firstClearColor: color } = this;
      record.recordClear(color, color, findBlankArea(renderer, color, area));
    }
    // Through the glass of an additive AR display, any light would show.
    if (!record.showsIn(area) || renderer.xr.getEnvironmentBlendMode() === "additive") return false;

    const acting = actingLayers(layers, deferredId);
    const error = this.toGrey(record.color.clone(), acting).sub(record.written).manhattanLength();
    const isNeeded = error > 1e-5 || acting.some((layer) => goesBeyondFormula(layer.look.recipe));
    this.material.uniforms.clearColor.value.copy(record.color);
    // With no end to its range, three compiles the program and draws nothing. So a later fade compiles nothing.
    this.mesh.geometry.setDrawRange(0, isNeeded ? 3 : Number.POSITIVE_INFINITY);
    forceUniformUpload(renderer);
    return true;
  }

  compile(): void {
    this.renderer.compile(this.mesh, new OrthographicCamera());
  }

  private get record(): ClearRecord {
    return this.records.of(this.renderer.getRenderTarget());
  }

  private toGrey(color: Vector4, layers: Layer[]): Vector4 {
    const { renderer } = this;
    const destination = { encoding: drawEncoding(renderer), maxValue: drawMaxValue(renderer) };
    return greyClearColor(color, isPremultiplied(renderer), layers, destination);
  }
}
