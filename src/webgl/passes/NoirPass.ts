import { LinearSRGBColorSpace, SRGBColorSpace, type WebGLRenderer, type WebGLRenderTarget } from "three";
import convert from "../../../shaders/pass.glsl?raw";
import stage from "../../../shaders/screen.frag?raw";
import { Encoding } from "../../core/Encoding.js";
import type { HostedProperties } from "../../core/look/options.js";
import { hostedOptions } from "../../core/look/options.js";
import { unproxied, withLook } from "../../core/look/withLook.js";
import { requireWebGL } from "../../core/messages.js";
import type { Input, OptionsOf } from "../../core/options/validators.js";
import { validateChoice } from "../../core/options/validators.js";
import { joinLines } from "../glsl.js";
import { contentsOf, watchAllBuffers, watchBuffers } from "../internals/composerBuffers.js";
import { isOnScreen } from "../internals/destination.js";
import { ScreenDraw } from "./ScreenDraw.js";
import { WebGLPass } from "./WebGLPass.js";

type InputColorSpace = typeof LinearSRGBColorSpace | typeof SRGBColorSpace;

interface NoirPassProperties extends HostedProperties {
  /**
   * Set it to `SRGBColorSpace` if an earlier pass of your own encodes for the display. An `OutputPass` is detected
   * without it. Default `LinearSRGBColorSpace`.
   */
  get inputColorSpace(): InputColorSpace;
  set inputColorSpace(value: Input<InputColorSpace>);
}

/** The options of every pass, and those that describe a composer's buffer. */
export interface NoirPassOptions extends OptionsOf<NoirPassProperties> {}

const Base = withLook<NoirPassProperties>({
  ...hostedOptions,
  inputColorSpace: {
    default: LinearSRGBColorSpace,
    validate: validateChoice,
    choices: [LinearSRGBColorSpace, SRGBColorSpace],
  },
});

/**
 * The full-scene pass for three's `EffectComposer` and `renderer.setEffects`. It has the shape of three's
 * `Pass` without extending it, so that an import map needs no entry for three's addons.
 * @example
 * composer.addPass(new NoirPass(presets.noir));
 */
export class NoirPass extends Base {
  /** A flag for type checks, as on three's own passes. */
  readonly isPass = true;
  /** Whether the composer runs the pass. Default `true`. */
  enabled = true;
  /** Tells the composer that the result is in the write buffer. */
  needsSwap = true;
  /** Whether the destination is cleared first. Default `false`. */
  clear = false;
  /** Set by the composer on its last pass. */
  renderToScreen = false;

  private readonly backend = unproxied(new WebGLPass(this));
  private readonly screen = unproxied(
    new ScreenDraw(joinLines(convert, stage), this.backend().shaderUniforms),
  );

  constructor(options: NoirPassOptions = {}) {
    super();
    this.setValues(options);
    watchAllBuffers();
  }

  /** Does nothing: sizes come from the input buffer, since a composer's pixel ratio can be stale. */
  setSize(_width: number, _height: number): void {}

  /** Called by the composer. */
  render(renderer: WebGLRenderer, writeBuffer: WebGLRenderTarget, readBuffer: WebGLRenderTarget): void {
    requireWebGL(renderer, "NoirPass");
    watchBuffers(renderer);
    renderer.setRenderTarget(this.renderToScreen ? null : writeBuffer);
    if (readBuffer.width < 1 || readBuffer.height < 1) return;

    const found = contentsOf(readBuffer);
    const isEncoded = found.isEncoded || this.inputColorSpace === SRGBColorSpace;
    const encoding = isEncoded ? Encoding.display : Encoding.working(renderer.outputColorSpace);
    const frame = this.backend().update(renderer, readBuffer, encoding, {
      ...found,
      scene: this.scene ?? found.scene,
      camera: this.camera ?? found.camera,
    });
    this.backend().drawInputs(frame, readBuffer.texture);
    const recipe = this.backend().drawRecipe;
    if (this.clear) renderer.clear();
    this.screen().draw(renderer, readBuffer.texture, isOnScreen(renderer) ? recipe.with("toScreen") : recipe);
  }

  /** Frees the pass's own shaders, textures and targets. */
  override dispose(): void {
    this.screen().dispose();
    this.backend().dispose();
  }
}
