import { type ArrayCamera, type Camera, Vector2 } from "three";
import { AdaptiveFormula, type FrameSampler } from "../adaptive/AdaptiveFormula.js";
import { Encoding } from "../Encoding.js";
import type { Formula } from "../formulas/formulas.js";
import { currentFilmFrame } from "../look/filmFrame.js";
import { Look, recipeOf } from "../look/Look.js";
import type { NoirProperties } from "../look/options.js";
import { StepTextures } from "../look/StepTextures.js";
import { emptyRecipe, type Recipe } from "../Recipe.js";
import { steps } from "../steps/order.js";
import type { Step } from "../steps/Step.js";
import { UniformLayout } from "../UniformLayout.js";
import { blurLayout, describeBlur } from "./blur.js";
import { type PassInput, Views } from "./Views.js";

type Two = [number, number];
type Four = [number, number, number, number];

export const passLayout = new UniformLayout({
  /** These three are the first view's, as in `Views`. */
  bounds: [0, 0, 1, 1] as Four,
  toFrame: [0, 0, 0, 0] as Four,
  frameSize: [1, 1] as Two,
  /** The input's, in pixels. */
  size: [1, 1] as Two,
  viewCount: 1,
  intensity: 1,
});

/** A step of this many levels is lost in grain of 1, whose deviation in the mid-tones is over six times that. */
const levelsPerGrain = 4;

/** The steps see a pass's options with the adaptive formula's weights in place of its name. */
const withFormula = (options: NoirProperties, formula: Formula): NoirProperties & { formula: Formula } =>
  Object.create(options, { formula: { value: formula } });

function recipeOfPass(options: NoirProperties): Recipe {
  const { formula } = options;
  if (formula !== "adaptive") return recipeOf(options as NoirProperties & { formula: Formula }, steps);
  return recipeOf(withFormula(options, "rec601"), steps).with("adaptive");
}

export const needs = (recipe: Recipe, input: Step["needs"]): boolean =>
  steps.some((step) => step.needs === input && recipe.has(step.name));

/** All that a pass hands to its shaders, on either renderer. */
export class PassState {
  readonly look = new Look();
  readonly views = new Views();
  readonly textures = new StepTextures();
  readonly uniforms = passLayout.pack({});
  readonly blurUniforms = blurLayout.pack({});
  /** The size of the blurred copy. */
  readonly cellCount = new Vector2();
  /** That of the input. */
  encoding = Encoding.shown;
  /** What this frame's shaders hold, but for that. */
  recipe = emptyRecipe;
  /** Whether this frame makes the blurred copy. */
  drawsBlur = false;
  private prepared = emptyRecipe;
  private readonly adaptive = new AdaptiveFormula();

  constructor(readonly options: NoirProperties) {}

  /** The look in use is kept too, or leaving it for one of the others would compile. */
  prepare(looks: NoirProperties[]): void {
    for (const look of [this.options, ...looks]) this.prepared = this.prepared.with(recipeOfPass(look));
  }

  /** What the next frame's shaders must hold. */
  recipeFor(camera: Camera | null): Recipe {
    const recipe = this.prepared.with(recipeOfPass(this.options));
    return (camera as Partial<ArrayCamera> | null)?.cameras?.[1] ? recipe.with("views") : recipe;
  }

  /** Whether an 8-bit input would lose greys: the look would stretch its steps past a level, and past what the grain hides. */
  get needsWideInput(): boolean {
    const { options } = this;
    const look = withFormula(options, options.formula === "adaptive" ? "rec601" : options.formula);
    const gain = steps.reduce((product, step) => product * Math.max(1, step.gain?.(look) ?? 1), 1);
    return options.intensity > 0 && gain > 1.001 + levelsPerGrain * options.grain;
  }

  /** Call it once a frame, before any draw. */
  update(input: PassInput, sampler: FrameSampler): void {
    const { options, views, look } = this;
    const { frame } = views;
    views.update(input);
    frame.filmFrame = currentFilmFrame();
    const recipe = this.recipeFor(input.camera);
    // The small draws of a prepared step are made once ahead of need, which compiles them.
    const isNew = recipe !== this.recipe;
    this.recipe = recipe;

    const { formula, intensity } = options;
    const samples = formula === "adaptive" || (isNew && recipe.has("adaptive"));
    const fitted = samples ? this.adaptive.update(sampler) : "rec601";
    if (formula !== "adaptive") this.adaptive.reset();
    look.update(withFormula(options, formula === "adaptive" ? fitted : formula), steps, frame);
    this.drawsBlur = needs(isNew ? recipe : look.recipe, "blur");

    const [bounds, toFrame, frameSize] = [
      views.bounds.toArray(),
      frame.toFrame.toArray(),
      frame.size.toArray(),
    ];
    const size: Two = [input.width, input.height];
    passLayout.pack({ bounds, toFrame, frameSize, size, viewCount: views.count, intensity }, this.uniforms);
    if (needs(recipe, "blur"))
      blurLayout.pack(describeBlur(options, frame, size, this.cellCount), this.blurUniforms);
  }

  dispose(): void {
    this.recipe = emptyRecipe;
    this.adaptive.reset();
    this.views.dispose();
    this.textures.dispose();
  }
}
