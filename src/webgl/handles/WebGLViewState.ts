import { type Camera, type Object3D, Vector4, type WebGLRenderer } from "three";
import { areaOf } from "../../core/handles/ClearRecord.js";
import { ViewState } from "../../core/handles/ViewState.js";
import { currentFilmFrame } from "../../core/look/Frame.js";
import { gBufferRenderOf } from "../../core/outlines/gBufferRender.js";
import { drawEncoding } from "../internals/destination.js";
import { depthRangeOf } from "../internals/draws.js";
import { currentScissor, currentViewport, drawMaxValue } from "../rendererState.js";
import { MirrorFraming } from "./MirrorFraming.js";

const viewport = new Vector4();
const scissor = new Vector4();

/**
 * The view state of a `WebGLRenderer`. It stays valid while the camera, the scene and the render target stay the same.
 */
export class WebGLViewState extends ViewState {
  /** The intersection of the viewport and the scissor, as an area for `ClearRecord`. */
  area = areaOf();
  private readonly framing = new MirrorFraming();
  private cameraId: number | undefined;
  private sceneId: number | undefined;
  private target: unknown;

  constructor(private readonly renderer: WebGLRenderer) {
    super();
    this.frame.filmFrame = currentFilmFrame();
  }

  /** Call it when an outermost render starts, so that both eyes and all mirrors show the same film frame. */
  onFrameStart(scene: Object3D): void {
    this.frame.filmFrame = currentFilmFrame();
    this.framing.onFrameStart(scene);
  }

  release(): void {
    this.invalidate();
    this.framing.onFrameStart(undefined);
  }

  invalidate(): void {
    this.cameraId = this.target = undefined;
  }

  matches(camera: Camera, scene: Object3D | null): boolean {
    return (
      camera.id === this.cameraId &&
      scene?.id === this.sceneId &&
      this.renderer.getRenderTarget() === this.target
    );
  }

  begin(camera: Camera, scene: Object3D | null): void {
    const { renderer } = this;
    this.cameraId = camera.id;
    this.sceneId = scene?.id;
    this.target = renderer.getRenderTarget();
    this.outlineSubject = gBufferRenderOf(camera)?.subject;
    this.maxValue = drawMaxValue(renderer);
    this.encoding = drawEncoding(renderer);
    this.area = areaOf(currentViewport(renderer, viewport), currentScissor(renderer, scissor) && scissor);
    this.framing.setFrame(this.frame, viewport, camera, scene);
    this.setUnprojection(camera, viewport, ...depthRangeOf(renderer, camera));
    this.commit();
    // three already compiles a separate program for each output colour space.
    this.recipe = this.recipe.without("linear");
  }
}
