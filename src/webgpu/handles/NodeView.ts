import { type ArrayCamera, type Camera, Matrix4, type Renderer, Vector3, Vector4 } from "three/webgpu";
import { uniqueId, type View } from "../../core/handles/HandleState.js";
import { Frame } from "../../core/look/Frame.js";
import { currentFilmFrame } from "../../core/look/grain.js";
import { drawsToCanvas } from "../internals/targets.js";
import { drawMaxValue } from "../rendererState.js";

const viewport = /* @__PURE__ */ new Vector4();

/** What the draws of one render have in common. One draw serves all eyes, so the shader tells those apart. */
export class NodeView implements View {
  id = 0;
  /** Its coordinates run from 0 to 1 across a camera's viewport. */
  readonly frame = new Frame();
  filmFrame = 0;
  maxValue = 1;
  readonly isLinear = true;
  /** The shader finds a vertex's place in the world by itself. */
  readonly toWorld = new Matrix4();
  readonly cameraPosition = new Vector3();
  /** What three multiplies the viewports of an `ArrayCamera` by. */
  pixelRatio = 1;

  begin(renderer: Renderer, camera: Camera | null): this {
    this.id = uniqueId();
    this.filmFrame = currentFilmFrame();
    this.maxValue = drawMaxValue(renderer);
    this.pixelRatio = drawsToCanvas(renderer) ? renderer.getPixelRatio() : 1;
    if (camera) this.cameraPosition.setFromMatrixPosition(camera.matrixWorld);

    const eye = (camera as Partial<ArrayCamera> | null)?.cameras?.[0]?.viewport;
    const target = renderer.getRenderTarget();
    if (target && !eye) viewport.copy(target.viewport);
    else (eye ? viewport.copy(eye) : renderer.getViewport(viewport)).multiplyScalar(this.pixelRatio);
    this.frame
      .set(viewport.setX(0).setY(0), eye ? null : camera, false)
      .useUV(viewport.width, viewport.height);
    return this;
  }
}
