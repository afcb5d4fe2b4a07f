import { BlendFunction, Effect } from "postprocessing";
import type { Camera, Texture, Uniform, WebGLRenderer, WebGLRenderTarget } from "three";
import stage from "../../../shaders/effect.frag?raw";
import convert from "../../../shaders/pass.glsl?raw";
import { Encoding } from "../../core/Encoding.js";
import type { HostedProperties } from "../../core/look/options.js";
import { hostedOptions } from "../../core/look/options.js";
import { unproxied, withLook } from "../../core/look/withLook.js";
import { requireWebGL } from "../../core/messages.js";
import type { OptionsOf } from "../../core/options/validators.js";
import { emptyRecipe, type Recipe } from "../../core/Recipe.js";
import { joinLines, liveUniform } from "../glsl.js";
import { contentsOf, watchBuffers } from "../internals/composerBuffers.js";
import { EffectInput } from "../internals/effectPass.js";
import { passShader } from "./ScreenDraw.js";
import { WebGLPass } from "./WebGLPass.js";

const Base = withLook<HostedProperties, typeof Effect>(hostedOptions, Effect);
const declarations = /\b(?:float|int|bool|[ib]?vec\d|mat\w+|sampler2D|Noir\w+) ([a-z]\w*)/g;

/** An `EffectPass` joins its effects' shaders, so an earlier effect's macro must not replace one of this shader's variables. */
function shaderOf(recipe: Recipe): string {
  const source = passShader(recipe, joinLines(convert, stage));
  const names = new Set([...source.matchAll(declarations)].map(([, name]) => name));
  return joinLines(...[...names].map((name) => `#undef ${name}`), source);
}

/**
 * The full-scene pass as an effect for a `postprocessing` `EffectPass`.
 * @example
 * composer.addPass(new EffectPass(camera, new NoirEffect(presets.noir)));
 */
export class NoirEffect extends Base {
  private readonly backend = unproxied(new WebGLPass(this));
  private readonly input = unproxied(new EffectInput(this.backend().shaderUniforms.noirPass));

  private passCamera: Camera | null = null;
  private recipeKey = "";

  constructor(options: OptionsOf<HostedProperties> = {}) {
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

  /** Called by the `EffectPass`. */
  override initialize(renderer: WebGLRenderer): void {
    requireWebGL(renderer, "NoirEffect");
    watchBuffers(renderer);
    this.backend().outlines.attach(renderer);
  }

  /** Called by the `EffectPass` before each draw. */
  override update(renderer: WebGLRenderer, inputBuffer: WebGLRenderTarget): void {
    if (inputBuffer.width < 1 || inputBuffer.height < 1) return;
    const found = contentsOf(inputBuffer);
    const frame = this.backend().update(renderer, inputBuffer, Encoding.working(renderer.outputColorSpace), {
      ...found,
      scene: this.scene ?? found.scene,
      camera: this.camera ?? this.passCamera ?? found.camera,
    });
    const recipe = this.backend().drawRecipe;
    if (recipe.key !== this.recipeKey) this.setFragmentShader(shaderOf(recipe));
    this.recipeKey = recipe.key;
    // With the `DST` blend function, the pass leaves the effect out of its shader.
    if (this.blendMode.blendFunction === BlendFunction.DST) return;
    const drawInputs = (input: Texture): void => this.backend().drawInputs(frame, input);
    if (this.backend().readsNeighbors(frame)) this.input().request(renderer, inputBuffer, drawInputs);
    else drawInputs(inputBuffer.texture);
  }

  /** Frees the effect's own textures and targets. */
  override dispose(): void {
    this.backend().dispose();
    this.input().dispose();
  }
}
