import { type Camera, Matrix4, type Object3D, Vector3, Vector4, type WebGLRenderer } from "three";
import { intersectArea, setUnbounded } from "../../core/handles/ClearRecord.js";
import { uniqueId, type View } from "../../core/handles/HandleState.js";
import { Frame } from "../../core/look/Frame.js";
import { currentFilmFrame } from "../../core/look/grain.js";
import { drawsLinear } from "../internals/destination.js";
import { settleProjection } from "../internals/draws.js";
import { currentScissor, currentViewport, drawMaxValue } from "../rendererState.js";
import { viewUniforms } from "./drawUniforms.js";
import { SceneFrame } from "./SceneFrame.js";

const scissor = /* @__PURE__ */ new Vector4();
const deviceFrame = /* @__PURE__ */ new Frame();

/** What all draws have in common while the camera, the scene and the target stay the same. */
export class WebGLView implements View {
  id = 0;
  readonly frame = new SceneFrame();
  filmFrame = currentFilmFrame();
  maxValue = 1;
  isLinear = false;
  /** From a vertex's clip x and y and its depth, as in shaders/place.glsl. */
  readonly toWorld = new Matrix4();
  readonly cameraPosition = new Vector3();
  /** What can be drawn to, as for `ClearRecord`. */
  readonly area = new Vector4();

  private camera: Camera | undefined;
  private sceneId: number | undefined;
  private target: unknown;
  private readonly viewport = new Vector4();

  constructor(private readonly renderer: WebGLRenderer) {}

  /** Both eyes, and all mirrors, show the same film frame. */
  onRenderStart(scene: Object3D, depth: number): void {
    this.invalidate();
    if (depth > 0) return;
    this.filmFrame = currentFilmFrame();
    this.frame.onRenderStart(scene);
  }

  invalidate(): void {
    this.camera = undefined;
  }

  matches(camera: Camera, scene: Object3D | null): boolean {
    return (
      camera === this.camera && scene?.id === this.sceneId && this.renderer.getRenderTarget() === this.target
    );
  }

  begin(camera: Camera, scene: Object3D | null): void {
    const { renderer, viewport } = this;
    this.id = uniqueId();
    this.camera = camera;
    this.sceneId = scene?.id;
    this.target = renderer.getRenderTarget();
    this.maxValue = drawMaxValue(renderer);
    this.isLinear = drawsLinear(renderer);

    intersectArea(setUnbounded(this.area), currentViewport(renderer, viewport));
    if (currentScissor(renderer, scissor)) intersectArea(this.area, scissor);
    viewUniforms.noirToDevice.value.copy(deviceFrame.set(viewport, null, false).toFrame);
    this.updatePlace(camera);
    this.frame.update(viewport, camera, scene);
  }

  private updatePlace(camera: Camera): void {
    settleProjection(this.renderer, camera);
    const { elements } = this.toWorld.copy(camera.projectionMatrix);
    const isPerspective = elements[11] !== 0;
    for (let column = 0; column < 16; column += 4) {
      if (isPerspective) elements[column + 2] = elements[column + 3];
      elements[column + 3] = column === 12 ? 1 : 0;
    }
    // three draws by the inverse, which leaves out a camera's scale.
    this.toWorld.multiply(camera.matrixWorldInverse).invert();
    this.cameraPosition.setFromMatrixPosition(camera.matrixWorld);
    viewUniforms.noirIsPerspective.value = Number(isPerspective);
  }
}
