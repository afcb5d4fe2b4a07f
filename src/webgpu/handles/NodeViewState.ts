import { type ArrayCamera, type Camera, type Renderer, Vector4, WebGPUCoordinateSystem } from "three/webgpu";
import { ViewState } from "../../core/handles/ViewState.js";
import { currentFilmFrame } from "../../core/look/Frame.js";
import { currentRender, drawsToCanvas, drawTarget } from "../internals/targets.js";
import { drawMaxValue, encodingOf } from "../rendererState.js";

const viewport = new Vector4();

/** The view of one render. One draw serves all the eyes of an `ArrayCamera`, so the shader tells those apart. */
export class NodeViewState extends ViewState {
  /** What three multiplies the viewports of an `ArrayCamera` by. */
  pixelRatio = 1;
  private renderId = -1;
  /** By render context, since a render goes on after one inside it. */
  private readonly deferredIds = new WeakMap<object, number>();

  constructor(private readonly renderer: Renderer) {
    super();
  }

  /** Call it as each render starts. `compileAsync` takes the id that the next render will have. */
  begin(deferredId: number): void {
    this.renderId = -1;
    this.deferredId = deferredId;
    this.deferredIds.set(currentRender(this.renderer).context ?? this, deferredId);
    // Now, since `compileAsync` may build its shaders after it has left the render.
    this.current();
  }

  /** This, brought up to the render that is under way. */
  current(): this {
    const { renderer } = this;
    const { id, context } = currentRender(renderer);
    if (id === this.renderId || !context?.camera) return this;
    this.renderId = id;
    this.deferredId = this.deferredIds.get(context) ?? 0;
    this.frame.filmFrame = currentFilmFrame();
    this.maxValue = drawMaxValue(renderer);
    this.encoding = encodingOf(renderer, drawTarget(renderer));
    this.pixelRatio = drawsToCanvas(renderer) ? renderer.getPixelRatio() : 1;

    const eye = (context.camera as Partial<ArrayCamera>).cameras?.[0]?.viewport;
    if (eye) this.setEyes(context.camera, eye);
    else this.setCamera(context.camera, context.viewportValue);
    this.commit();
    return this;
  }

  private setCamera(camera: Camera, { x, y, width, height }: Vector4): void {
    // Here a pixel's y runs down.
    this.frame.set(viewport.set(x, y + height, width, -height), camera, false);
    const startsAtZero = camera.coordinateSystem === WebGPUCoordinateSystem || camera.reversedDepth;
    this.setUnprojection(camera, viewport, startsAtZero ? 0 : -1, 1);
  }

  /** The shader finds a pixel's place in the world by itself. */
  private setEyes(camera: Camera, firstEye: Vector4): void {
    this.frame.set(viewport.copy(firstEye).multiplyScalar(this.pixelRatio), null, false);
    this.eye.setFromMatrixPosition(camera.matrixWorld);
    this.unprojection.makeTranslation(-this.eye.x, -this.eye.y, -this.eye.z);
  }
}
