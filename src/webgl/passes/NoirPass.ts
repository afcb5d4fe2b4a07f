import { LinearSRGBColorSpace, SRGBColorSpace, type WebGLRenderer, type WebGLRenderTarget } from "three";
import { type NoirOptions, type NoirProperties, passOptions } from "../../core/look/options.js";
import { readChoice } from "../../core/options/readers.js";
import { assignOptions, withOptions } from "../../core/options/withOptions.js";
import { ScreenDraw } from "./ScreenDraw.js";
import { requireWebGL, WebGLLook } from "./WebGLLook.js";

interface InputOption {
  /** What the pass receives: linear (the default), or `SRGBColorSpace` after an `OutputPass`. */
  inputColorSpace: typeof LinearSRGBColorSpace | typeof SRGBColorSpace;
}

export interface NoirPassOptions extends NoirOptions, Partial<InputOption> {}

const table = /* @__PURE__ */ passOptions({
  inputColorSpace: {
    initial: LinearSRGBColorSpace,
    read: readChoice,
    choices: [LinearSRGBColorSpace, SRGBColorSpace],
  },
});
const Base = /* @__PURE__ */ withOptions<NoirProperties & InputOption, new () => object>(class {}, table);

/**
 * The full-scene pass for three's `EffectComposer` and `renderer.setEffects`. It has the shape of three's
 * `Pass` without extending it, so that an import map needs no entry for three's addons.
 */
export class NoirPass extends Base {
  readonly isPass = true;
  enabled = true;
  needsSwap = true;
  clear = false;
  renderToScreen = false;

  readonly #look = new WebGLLook(this);
  readonly #screen = new ScreenDraw(this.#look.uniforms);

  constructor(options?: NoirPassOptions) {
    super();
    assignOptions(this, table, options);
  }

  /** Does nothing: sizes come from the input buffer, since a composer's pixel ratio can be stale. */
  setSize(_width: number, _height: number): void {}

  render(renderer: WebGLRenderer, writeBuffer: WebGLRenderTarget, readBuffer: WebGLRenderTarget): void {
    requireWebGL(renderer, "NoirPass");
    const { texture, width, height } = readBuffer;
    renderer.setRenderTarget(this.renderToScreen ? null : writeBuffer);
    if (width < 1 || height < 1) return;

    const sourceIsLinear = this.inputColorSpace === LinearSRGBColorSpace;
    this.#look.update(renderer, texture, sourceIsLinear, width, height);
    // Encoded values stay encoded: the passes that follow an OutputPass expect them so.
    this.#screen.mayDecode = sourceIsLinear;
    if (this.clear) renderer.clear();
    this.#screen.draw(renderer, texture, sourceIsLinear);
  }

  dispose(): void {
    this.#screen.dispose();
    this.#look.dispose();
  }
}
