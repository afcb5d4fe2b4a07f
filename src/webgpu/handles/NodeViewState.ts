import {
  type ArrayCamera,
  type Camera,
  NoToneMapping,
  type Renderer,
  Vector4,
  WebGPUCoordinateSystem,
} from "three/webgpu";
import type { InnerRenders } from "../../core/handles/InnerRenders.js";
import { ViewState } from "../../core/handles/ViewState.js";
import { currentFilmFrame } from "../../core/look/Frame.js";
import { gBufferRenderOf } from "../../core/outlines/gBufferRender.js";
import { isToneMappedEarly } from "../internals/earlyToneMapping.js";
import { currentRender, drawsToCanvas, drawTarget, hasHDRCanvas } from "../internals/targets.js";
import { drawMaxValue, encodingOf } from "../rendererState.js";

const viewport = new Vector4();

/**
 * The view state of a `WebGPURenderer`. One draw serves all sub-cameras of an `ArrayCamera`, so the shader tells them
 * apart.
 */
export class NodeViewState extends ViewState {
  /** The factor that three applies to the viewports of an `ArrayCamera`. */
  pixelRatio = 1;
  private renderId = -1;
  /** The skipped handle of each render context, since an outer render continues after a nested one. */
  private readonly skippedHandleIds = new WeakMap<object, number>();

  constructor(
    private readonly renderer: Renderer,
    private readonly innerRenders: InnerRenders,
  ) {
    super();
  }

  /**
   * Call it when a render starts. The render id alone is not enough, because `compileAsync` uses the id of the next
   * render.
   */
  begin(skippedHandleId: number): void {
    this.renderId = -1;
    this.skippedHandleId = skippedHandleId;
    this.skippedHandleIds.set(currentRender(this.renderer).context ?? this, skippedHandleId);
    // The state is computed now, since `compileAsync` may build its shaders after the render has ended.
    this.current();
  }

  /** Returns this state, updated for the render in progress. */
  current(): this {
    const { renderer } = this;
    const { id, context } = currentRender(renderer);
    if (id === this.renderId || !context) return this;
    this.renderId = id;
    this.skippedHandleId = this.skippedHandleIds.get(context) ?? 0;
    this.showsConverted = !this.innerRenders.wasLastSkipped;
    this.frame.filmFrame = currentFilmFrame();
    this.encoding = encodingOf(renderer, drawTarget(renderer));
    this.mapsTones = this.encoding.toneMapping !== NoToneMapping && isToneMappedEarly(drawTarget(renderer));
    this.maxValue = this.mapsTones && !hasHDRCanvas(renderer) ? 1 : drawMaxValue(renderer);
    this.pixelRatio = drawsToCanvas(renderer) ? renderer.getPixelRatio() : 1;

    // `compileAsync` may have no camera in its context, and needs only the encoding.
    const { camera } = context;
    this.outlineSubject = gBufferRenderOf(camera)?.subject;
    const eye = (camera as Partial<ArrayCamera> | null)?.cameras?.[0]?.viewport;
    if (eye) this.setEyes(camera as Camera, eye);
    else if (camera) this.setCamera(camera, context.viewportValue);
    this.commit();
    return this;
  }

  private setCamera(camera: Camera, { x, y, width, height }: Vector4): void {
    // On this renderer, a fragment's y runs down.
    this.frame.set(viewport.set(x, y + height, width, -height), camera, false);
    const startsAtZero = camera.coordinateSystem === WebGPUCoordinateSystem || camera.reversedDepth;
    this.setUnprojection(camera, viewport, startsAtZero ? 0 : -1, 1);
  }

  /** Sets up for an `ArrayCamera`, whose shader computes each pixel's world position by itself. */
  private setEyes(camera: Camera, firstEye: Vector4): void {
    this.frame.set(viewport.copy(firstEye).multiplyScalar(this.pixelRatio), null, false);
    this.eye.setFromMatrixPosition(camera.matrixWorld);
    this.unprojection.makeTranslation(-this.eye.x, -this.eye.y, -this.eye.z);
  }
}
