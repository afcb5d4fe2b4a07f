import {
  type Camera,
  Color,
  type Object3D,
  type Scene,
  Vector4,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import { type NoirOptions, type NoirProperties, passOptions } from "../../core/look/options.js";
import { refuse } from "../../core/messages.js";
import { readNumber } from "../../core/options/readers.js";
import { assignOptions, withOptions } from "../../core/options/withOptions.js";
import { drawsLinear, overrideRegion } from "../internals/destination.js";
import { SceneTarget } from "./SceneTarget.js";
import { ScreenDraw } from "./ScreenDraw.js";
import { requireWebGL, WebGLLook } from "./WebGLLook.js";

export interface NoirRendererOptions extends NoirOptions {
  /** MSAA samples for the scene, 0 to 32. Default 4 if the renderer has `antialias`, else 0. */
  samples?: number;
}

const table = /* @__PURE__ */ passOptions({
  samples: { initial: null, read: readNumber, range: [0, 32], nullable: true },
});
const Base = /* @__PURE__ */ withOptions<NoirProperties & { samples: number }, new () => object>(
  class {},
  table,
);

/** The full-scene pass without a composer: the scene goes to a texture, and one draw converts it. */
export class NoirRenderer extends Base {
  readonly #look = new WebGLLook(this);
  readonly #screen = new ScreenDraw(this.#look.uniforms);
  readonly #sceneTarget: SceneTarget;
  readonly #defaultSamples: number;
  readonly #clearColor = new Color();
  readonly #wholeBuffer = new Vector4();
  readonly #renderer: WebGLRenderer;

  constructor(renderer: WebGLRenderer, options?: NoirRendererOptions) {
    super();
    this.#renderer = renderer;
    requireWebGL(renderer, "NoirRenderer");
    if (!Object(renderer).isWebGLRenderer) refuse("renderer", renderer, "a WebGLRenderer");
    this.#sceneTarget = new SceneTarget(renderer);
    this.samples = this.#defaultSamples = renderer.getContextAttributes()?.antialias ? 4 : 0;
    assignOptions(this, table, options);
  }

  /** Use it in place of `renderer.render`. It draws to the same target, viewport and scissor. */
  render(scene: Object3D, camera: Camera): void {
    const renderer = this.#renderer;
    const screen = this.#screen;
    const target = this.#sceneTarget.match(Math.round(this.samples));
    if (!target || target.viewport.width < 1 || target.viewport.height < 1) return;
    const { x, y, width, height } = target.viewport;

    // Where a plain render would not clear, the scene is a layer over what is there.
    const hasColorBackground = ((scene as Scene).background as Color | null)?.isColor;
    screen.overlays = !(renderer.autoClearColor && (renderer.autoClear || hasColorBackground));
    this.#renderScene(scene, camera, target);

    this.#look.update(renderer, target.texture, drawsLinear(renderer), width, height);
    screen.frame.set(
      (2 * target.width) / width,
      (2 * target.height) / height,
      -1 - (2 * x) / width,
      -1 - (2 * y) / height,
    );
    // A clear reaches past the viewport, so the conversion must too.
    overrideRegion(renderer, this.#wholeBuffer.set(0, 0, target.width, target.height), target.scissor);
    screen.draw(renderer, target.texture, drawsLinear(renderer));
    overrideRegion(renderer, target.viewport, target.scissor);
  }

  /** Frees the target and the shader. The renderer is left alone. */
  dispose(): void {
    this.#sceneTarget.dispose();
    this.#screen.dispose();
    this.#look.dispose();
  }

  protected optionChanged(): void {
    this.samples ??= this.#defaultSamples;
  }

  #renderScene(scene: Object3D, camera: Camera, target: WebGLRenderTarget): void {
    const renderer = this.#renderer;
    const destination = renderer.getRenderTarget();
    const face = renderer.getActiveCubeFace();
    const level = renderer.getActiveMipmapLevel();
    renderer.setRenderTarget(target);
    try {
      if (this.#screen.overlays || !renderer.autoClearDepth || !renderer.autoClearStencil) this.#clearLayer();
      renderer.render(scene, camera);
    } finally {
      renderer.setRenderTarget(destination, face, level);
    }
  }

  #clearLayer(): void {
    const renderer = this.#renderer;
    const alpha = renderer.getClearAlpha();
    renderer.getClearColor(this.#clearColor);
    renderer.setClearColor(0, 0);
    renderer.clear();
    renderer.setClearColor(this.#clearColor, alpha);
  }
}
