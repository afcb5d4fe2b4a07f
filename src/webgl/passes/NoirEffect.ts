import { BlendFunction, Effect, EffectAttribute } from "postprocessing";
import type { Camera, Texture, Uniform, WebGLRenderer, WebGLRenderTarget } from "three";
import stage from "../../../shaders/effect.frag?raw";
import convert from "../../../shaders/pass.glsl?raw";
import { Encoding } from "../../core/Encoding.js";
import {
  type CameraProperty,
  cameraOption,
  type NoirProperties,
  passOptions,
} from "../../core/look/options.js";
import { unproxied, withLook } from "../../core/look/withLook.js";
import { requireWebGL } from "../../core/messages.js";
import type { OptionsOf } from "../../core/options/validators.js";
import { emptyRecipe, type Recipe } from "../../core/Recipe.js";
import { joinLines, liveUniform } from "../glsl.js";
import { DepthCopy } from "../internals/DepthCopy.js";
import { EffectInput, SceneCamera } from "../internals/effectPass.js";
import { passShader } from "./ScreenDraw.js";
import { WebGLPass } from "./WebGLPass.js";

type Properties = NoirProperties & CameraProperty;

const Base = withLook<Properties, typeof Effect>({ ...passOptions, camera: cameraOption }, Effect);
const shaderOf = (recipe: Recipe): string => passShader(recipe, joinLines(convert, stage));

/**
 * The full-scene pass as an effect for a `postprocessing` `EffectPass`.
 * @example
 * composer.addPass(new EffectPass(camera, new NoirEffect(presets.noir)));
 */
export class NoirEffect extends Base {
  private readonly backend = unproxied(new WebGLPass(this));
  private readonly input = unproxied(new EffectInput(this.backend().shaderUniforms.noirPass));
  /** For an outline that starts after the effect was added, which is when a composer decides whether to keep depth. */
  private readonly depthCopy = unproxied(new DepthCopy());
  private readonly sceneCamera = unproxied(new SceneCamera());
  private composerDepth: Texture | null = null;
  private passCamera: Camera | null = null;
  private recipeKey = "";

  constructor(options: OptionsOf<Properties> = {}) {
    // The default blend function mixes the input back in, including any NaN. `SRC` ignores opacity, so the shader
    // applies it.
    super("NoirEffect", shaderOf(emptyRecipe), { blendFunction: BlendFunction.SRC });
    const { blendMode } = this;
    const noirOpacity = liveUniform(() =>
      blendMode.blendFunction === BlendFunction.SRC ? blendMode.opacity.value : 1,
    );
    for (const [name, uniform] of Object.entries({ ...this.backend().shaderUniforms, noirOpacity })) {
      this.uniforms.set(name, uniform as Uniform);
    }
    this.setValues(options);
  }

  /** Set by the composer's `setMainCamera`. The `camera` option takes precedence. */
  override set mainCamera(camera: Camera) {
    this.passCamera = camera ?? null;
  }

  /** Asks for depth only while an outline needs it. The `EffectPass` sorts by the plain field, so the effect keeps its place. */
  override getAttributes(): EffectAttribute {
    return this.backend().needsDepth ? EffectAttribute.DEPTH : EffectAttribute.NONE;
  }

  /** Called by the `EffectPass`. */
  override setDepthTexture(texture: Texture | null): void {
    this.composerDepth = texture;
  }

  /** Called by the `EffectPass`. */
  override initialize(renderer: WebGLRenderer): void {
    requireWebGL(renderer, "NoirEffect");
    if (this.backend().needsDepth) this.sceneCamera().watch(renderer);
  }

  /** Called by the `EffectPass` before each draw. */
  override update(renderer: WebGLRenderer, inputBuffer: WebGLRenderTarget): void {
    if (inputBuffer.width < 1 || inputBuffer.height < 1) return;
    if (this.backend().needsDepth) this.sceneCamera().watch(renderer);
    const camera = this.camera ?? this.passCamera ?? this.sceneCamera().camera;
    const recipe = this.backend().update(
      renderer,
      inputBuffer,
      Encoding.working(renderer.outputColorSpace),
      camera,
      () => this.composerDepth ?? this.depthCopy().of(renderer, inputBuffer),
    );
    if (recipe.key !== this.recipeKey) this.setFragmentShader(shaderOf(recipe));
    this.recipeKey = recipe.key;
    // With the `DST` blend function, the pass leaves the effect out of its shader.
    if (this.backend().drawsBlur && this.blendMode.blendFunction !== BlendFunction.DST)
      this.input().request(renderer, inputBuffer, (input) => this.backend().drawBlur(renderer, input));
  }

  /** Frees the effect's own textures and targets. */
  override dispose(): void {
    this.backend().dispose();
    this.input().dispose();
    this.depthCopy().dispose();
    this.sceneCamera().dispose();
  }
}
