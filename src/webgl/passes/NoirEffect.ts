import { BlendFunction, Effect } from "postprocessing";
import type { Camera, Uniform, WebGLRenderer, WebGLRenderTarget } from "three";
import stage from "../../../shaders/effect.frag?raw";
import convert from "../../../shaders/pass.glsl?raw";
import { Encoding } from "../../core/Encoding.js";
import {
  type CameraProperty,
  cameraOption,
  type NoirProperties,
  passOptions,
} from "../../core/look/options.js";
import { withLook } from "../../core/look/withLook.js";
import type { OptionsOf } from "../../core/options/types.js";
import { emptyRecipe, type Recipe } from "../../core/Recipe.js";
import { unproxied } from "../../core/unproxied.js";
import { lines } from "../glsl.js";
import { EffectInput } from "../internals/effectPass.js";
import { liveUniform } from "../liveUniform.js";
import { passShader } from "./passShader.js";
import { requireWebGL, WebGLPass } from "./WebGLPass.js";

type Properties = NoirProperties & CameraProperty;

const Base = withLook<Properties, typeof Effect>({ ...passOptions, camera: cameraOption }, Effect);
const shaderOf = (recipe: Recipe): string => passShader(recipe, lines(convert, stage));

/**
 * The full-scene pass as an effect for a `postprocessing` `EffectPass`.
 * @example
 * composer.addPass(new EffectPass(camera, new NoirEffect(presets.noir)));
 */
export class NoirEffect extends Base {
  private readonly pass = unproxied(new WebGLPass(this));
  private readonly input = unproxied(new EffectInput(this.pass().uniforms.noirPass));
  private passCamera: Camera | null = null;
  private recipeKey = "";

  constructor(options: OptionsOf<Properties> = {}) {
    // The default blend mixes the input back in, and any NaN with it. This one has no opacity, so the shader does.
    super("NoirEffect", shaderOf(emptyRecipe), { blendFunction: BlendFunction.SRC });
    const { blendMode } = this;
    const noirOpacity = liveUniform(() =>
      blendMode.blendFunction === BlendFunction.SRC ? blendMode.opacity.value : 1,
    );
    for (const [name, uniform] of Object.entries({ ...this.pass().uniforms, noirOpacity })) {
      this.uniforms.set(name, uniform as Uniform);
    }
    this.setValues(options);
  }

  /** Set by the composer's `setMainCamera`. The `camera` option wins over it. */
  override set mainCamera(camera: Camera) {
    this.passCamera = camera ?? null;
  }

  /** Called by the `EffectPass`. */
  override initialize(renderer: WebGLRenderer): void {
    requireWebGL(renderer, "NoirEffect");
  }

  /** Called by the `EffectPass` before each draw. */
  override update(renderer: WebGLRenderer, inputBuffer: WebGLRenderTarget): void {
    if (inputBuffer.width < 1 || inputBuffer.height < 1) return;
    const camera = this.camera ?? this.passCamera;
    const recipe = this.pass().update(
      renderer,
      inputBuffer,
      Encoding.working(renderer.outputColorSpace),
      camera,
    );
    if (recipe.key !== this.recipeKey) this.setFragmentShader(shaderOf(recipe));
    this.recipeKey = recipe.key;
    // With this blend function the pass leaves the effect out.
    if (this.pass().state.drawsBlur && this.blendMode.blendFunction !== BlendFunction.DST)
      this.input().request(renderer, inputBuffer, (input) => this.pass().drawBlur(renderer, input));
  }

  /** Frees the effect's own textures and targets. */
  override dispose(): void {
    this.pass().dispose();
    this.input().dispose();
  }

  protected onPrepare(looks: NoirProperties[]): void {
    this.pass().state.prepare(looks);
  }
}
