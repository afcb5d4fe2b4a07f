import type { ArrayCamera, Camera, Texture } from "three";
import type { AdaptiveFormula } from "../adaptive/AdaptiveFormula.js";
import { Encoding } from "../Encoding.js";
import { currentFilmFrame } from "../look/Frame.js";
import { Look, recipeOf } from "../look/Look.js";
import type { NoirProperties } from "../look/options.js";
import { StepTextures } from "../look/StepTextures.js";
import { emptyRecipe, type Recipe } from "../Recipe.js";
import { cellSizeOf } from "../steps/dither.js";
import { steps } from "../steps/order.js";
import type { Step } from "../steps/Step.js";
import type { PassFrame, PassPart, ResolvedLook } from "./PassPart.js";
import { passLayout } from "./PassPart.js";
import { type PassInput, ViewportTable } from "./ViewportTable.js";

/**
 * Grain at full strength hides banding of this many levels, since its deviation in the mid-tones is over six times as
 * large.
 */
const levelsPerGrain = 4;
/** A pattern of up to 16 shades hides banding of this many levels, which is half the distance between two shades. */
const levelsPerPattern = 8;

/** `outlineInvert` counts a grey below this level as dark. */
export const darkLevel = 0.4;

/** The recipe and the uniforms of a full-scene pass. Each renderer has a subclass that draws with them. */
export abstract class PassState<Renderer = unknown, Options extends NoirProperties = NoirProperties> {
  readonly look = new Look();
  readonly views = new ViewportTable();
  readonly textures = new StepTextures();
  readonly uniforms = passLayout.pack({});
  /** The encoding of the input buffer. */
  encoding = Encoding.display;
  /** The parts that describe how the input is read, starting with those of its encoding. */
  source = emptyRecipe;
  /** The parts that this frame's shaders include, apart from those for the input's encoding. */
  recipe = emptyRecipe;
  protected abstract readonly parts: PassPart<Renderer>[];
  protected abstract readonly adaptive: AdaptiveFormula<Renderer>;
  private prepared = emptyRecipe;

  constructor(readonly options: Options) {}

  /** The options, with `"adaptive"` replaced by its current weights. */
  get currentLook(): ResolvedLook {
    return this.adaptive.resolve(this.options);
  }

  /**
   * Adds some looks to the shader permanently. The current look is added too, or switching away from it would compile.
   */
  prepare(looks: NoirProperties[]): void {
    for (const look of [this.options, ...looks]) this.prepared = this.prepared.with(this.recipeOf(look));
  }

  /** Returns the parts that the next frame's shaders must include. */
  recipeFor(camera: Camera | null): Recipe {
    const recipe = this.prepared.with(this.recipeOf(this.options));
    return (camera as Partial<ArrayCamera> | null)?.cameras?.[1] ? recipe.with("views") : recipe;
  }

  /**
   * The bits per channel that the input needs to show no banding. The look must not stretch one step of the input into more
   * than one level of the output, or more than grain or a coarse pattern hides.
   */
  get inputBits(): 8 | 10 | 16 {
    const look = this.currentLook;
    const gain = steps.reduce((product, step) => product * Math.max(1, step.gain?.(look) ?? 1), 1);
    const hidden = 1.001 + levelsPerGrain * look.grain;
    if (look.intensity === 0 || gain <= hidden) return 8;
    const isCoarse = look.pattern !== "none" && look.shades <= 16;
    return gain <= 4 * (isCoarse ? levelsPerPattern : hidden) ? 10 : 16;
  }

  /** Tells whether a frame reads the input at other pixels than the one being drawn. */
  readsNeighbors({ wanted, look, views }: PassFrame<Renderer>): boolean {
    return wanted.has("blur") || wanted.has("invert") || cellSizeOf(look, views.frame) > 1;
  }

  /** Computes a frame's recipe and uniforms. Pass the result to `drawParts` before the pass's own draw. */
  protected beginFrame(renderer: Renderer, input: PassInput): PassFrame<Renderer> {
    const { options, views, uniforms } = this;
    views.update(input);
    views.frame.filmFrame = currentFilmFrame();
    const recipe = this.recipeFor(input.camera);
    const wanted = recipe === this.recipe ? this.recipeOf(options) : recipe;
    this.recipe = recipe;

    const frame = { renderer, input, views, wanted, uniforms, look: this.currentLook };
    for (const part of this.parts) part.update(frame);
    this.look.update(frame.look, steps, views.frame);
    passLayout.pack(
      {
        bounds: views.bounds.toArray(),
        toFrame: views.frame.toFrame.toArray(),
        frameSize: views.frame.size.toArray(),
        size: [input.width, input.height],
        viewCount: views.list.length,
        intensity: options.intensity,
        cellSize: cellSizeOf(options, views.frame),
      },
      uniforms,
    );
    return frame;
  }

  protected drawParts(frame: PassFrame<Renderer>): void {
    for (const part of this.parts) part.draw?.(frame);
  }

  textureOf(step: Step): Texture | null {
    return this.textures.of(this.look.textureOf(step));
  }

  dispose(): void {
    this.recipe = emptyRecipe;
    for (const owned of [this.views, this.textures, ...this.parts]) owned.dispose();
  }

  private recipeOf(look: NoirProperties): Recipe {
    const ofSteps = recipeOf(this.adaptive.resolve(look), steps);
    return this.parts.reduce((recipe, part) => recipe.with(part.recipeOf(look)), ofSteps);
  }
}
