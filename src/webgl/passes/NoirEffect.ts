import { BlendFunction, Effect } from "postprocessing";
import type { Camera, Uniform, WebGLRenderer, WebGLRenderTarget } from "three";
import stage from "../../../shaders/effect.frag?raw";
import type { CameraOption, CameraProperty, NoirOptions, NoirProperties } from "../../core/look/options.js";
import { cameraOption, passOptions } from "../../core/look/optionTable.js";
import { assignOptions, withOptions } from "../../core/options/withOptions.js";
import { unproxied } from "../../core/unproxied.js";
import { lines } from "../glsl.js";
import { liveUniform } from "../liveUniform.js";
import { isPremultiplied } from "../rendererState.js";
import { passLibrary } from "./passLibrary.js";
import { requireWebGL, WebGLPass } from "./WebGLPass.js";

const table = /* @__PURE__ */ passOptions({ camera: cameraOption });
const Base = /* @__PURE__ */ withOptions<NoirProperties & CameraProperty, typeof Effect>(table, Effect);

/**
 * The full-scene pass as an effect for a `postprocessing` `EffectPass`.
 * @example
 * composer.addPass(new EffectPass(camera, new NoirEffect(presets.noir)));
 */
export class NoirEffect extends Base {
  private readonly pass = unproxied(new WebGLPass(this));
  private passCamera: Camera | null = null;

  constructor(options?: NoirOptions & CameraOption) {
    // The default blend mixes the input back in, and any NaN with it. This one has no opacity, so the shader does.
    super("NoirEffect", lines(passLibrary(), stage), {
      blendFunction: BlendFunction.SRC,
      defines: new Map([["PREMULTIPLIED", "1"]]),
    });
    const { blendMode } = this;
    const noirOpacity = liveUniform(() =>
      blendMode.blendFunction === BlendFunction.SRC ? blendMode.opacity.value : 1,
    );
    for (const [name, uniform] of Object.entries({ ...this.pass().uniforms, noirOpacity })) {
      this.uniforms.set(name, uniform as Uniform);
    }
    assignOptions(this, table, options);
  }

  /** Sets several options: all of them or, if one is bad, none. */
  setValues(options?: NoirOptions & CameraOption): this {
    assignOptions(this, table, options);
    return this;
  }

  /** Set by the composer's `setMainCamera`. The `camera` option wins over it. */
  override set mainCamera(camera: Camera) {
    this.passCamera = camera ?? null;
  }

  /** Called by the `EffectPass`. */
  override initialize(renderer: WebGLRenderer): void {
    requireWebGL(renderer, "NoirEffect");
    this.defines.set("PREMULTIPLIED", isPremultiplied(renderer) ? "1" : "0");
  }

  /** Called by the `EffectPass` before each draw. */
  override update(renderer: WebGLRenderer, inputBuffer: WebGLRenderTarget): void {
    if (inputBuffer.width < 1 || inputBuffer.height < 1) return;
    this.pass().update(renderer, inputBuffer, true, this.camera ?? this.passCamera);
  }

  /** Frees the effect's own textures and targets. */
  override dispose(): void {
    this.pass().dispose();
  }

  protected onOptionSet(): void {
    this.pass().state.look.needsUpdate = true;
  }
}
