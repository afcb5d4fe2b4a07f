import { type ArrayCamera, type Camera, type Object3D, type Texture, Vector2 } from "three";
import { AdaptiveFormula, type FrameSampler } from "../adaptive/AdaptiveFormula.js";
import { Encoding } from "../Encoding.js";
import type { Formula } from "../formulas/formulas.js";
import type { HandleManager } from "../handles/HandleManager.js";
import { currentFilmFrame } from "../look/Frame.js";
import { Look, recipeOf } from "../look/Look.js";
import type { NoirProperties } from "../look/options.js";
import { StepTextures } from "../look/StepTextures.js";
import { warnOnce } from "../messages.js";
import type { OutlineStyle } from "../outlines/Outlines.js";
import { emptyRecipe, type Recipe } from "../Recipe.js";
import { cellSizeOf, isDither } from "../steps/dither.js";
import { keep } from "../steps/keep.js";
import { steps } from "../steps/order.js";
import type { Step } from "../steps/Step.js";
import { UniformLayout } from "../UniformLayout.js";
import { blurLayout, describeBlur } from "./blur.js";
import type { KeepObjectsProperty } from "./KeptObjects.js";
import { KeptObjects } from "./KeptObjects.js";
import { type PassInput, ViewportTable } from "./ViewportTable.js";

type Two = [number, number];
type Four = [number, number, number, number];

export const passLayout = new UniformLayout({
  /** `bounds`, `toFrame` and `frameSize` describe the first view. `ViewportTable` has the others. */
  bounds: [0, 0, 1, 1] as Four,
  toFrame: [0, 0, 0, 0] as Four,
  frameSize: [1, 1] as Two,
  /** The size of the input in pixels. */
  size: [1, 1] as Two,
  viewCount: 1,
  intensity: 1,
  /** The side of a dither cell in pixels. */
  cellSize: 1,
  /** The opacity of the outlines. */
  outline: 0,
  /** How many pixels from a line `outlineInvert` samples the picture, or 0 if it is off. */
  invertDistance: 0,
});

/**
 * Grain at full strength hides banding of this many levels, since its deviation in the mid-tones is over six times as
 * large.
 */
const levelsPerGrain = 4;
/** A pattern of up to 16 shades hides banding of this many levels, which is half the distance between two shades. */
const levelsPerPattern = 8;

/** `outlineInvert` counts a grey below this level as dark. */
export const darkLevel = 0.4;

type PassProperties = NoirProperties & Partial<KeepObjectsProperty>;
type Resolved = NoirProperties & { formula: Formula };

export const needs = (recipe: Recipe, input: Step["needs"]): boolean =>
  steps.some((step) => step.needs === input && recipe.has(step));

/** The recipe and the uniforms of a full-scene pass. Each renderer has a subclass that draws with them. */
export class PassState<Options extends NoirProperties = NoirProperties> {
  readonly look = new Look();
  readonly views = new ViewportTable();
  readonly textures = new StepTextures();
  readonly uniforms = passLayout.pack({});
  readonly blurUniforms = blurLayout.pack({});

  /** The size of the blurred copy. */
  readonly blurSize = new Vector2();
  /** The encoding of the input buffer. */
  encoding = Encoding.display;
  /** The parts that describe how the input is read, starting with those of its encoding. */
  source = emptyRecipe;
  /** The parts that this frame's shaders include, apart from those for the input's encoding. */
  recipe = emptyRecipe;
  /** Whether this frame makes the blurred copy. */
  drawsBlur = false;
  /** The style of the outlines, if this frame draws them. */
  outlineStyle: OutlineStyle | undefined;
  private cellSize = 1;
  /** The part of the blurred copy that the last frame covered, and that part once `keepBlur` has been called. */
  private blurScale: readonly number[] = [];
  private keptBlurScale: readonly number[] | undefined;
  private prepared = emptyRecipe;
  readonly kept = new KeptObjects();
  /** The weights that `formula: "adaptive"` currently uses. */
  private fitted: Formula = "rec601";
  private readonly adaptive = new AdaptiveFormula();

  constructor(readonly options: Options & PassProperties) {}

  /**
   * Adds some looks to the shader permanently. The current look is added too, or switching away from it would compile.
   */
  prepare(looks: PassProperties[]): void {
    for (const look of [this.options, ...looks]) {
      this.prepared = this.prepared.with(this.recipeOf(look));
      this.kept.prepare(this.resolve(look));
    }
  }

  /** Returns the parts that the next frame's shaders must include. */
  recipeFor(camera: Camera | null): Recipe {
    const recipe = this.prepared.with(this.recipeOf(this.options));
    return (camera as Partial<ArrayCamera> | null)?.cameras?.[1] ? recipe.with("views") : recipe;
  }

  /** Whether this frame reads the input at other pixels than the one being drawn. */
  get readsNeighbors(): boolean {
    return this.drawsBlur || this.cellSize > 1 || this.recipe.has("invert");
  }

  /**
   * The bits per channel that the input needs to show no banding. The look must not stretch one step of the input into more
   * than one level of the output, or more than grain or a coarse pattern hides.
   */
  get inputBits(): 8 | 10 | 16 {
    const { options } = this;
    const look = this.resolve(options);
    const gain = steps.reduce((product, step) => product * Math.max(1, step.gain?.(look) ?? 1), 1);
    const hidden = 1.001 + levelsPerGrain * options.grain;
    if (options.intensity === 0 || gain <= hidden) return 8;
    const isCoarse = options.pattern !== "none" && options.shades <= 16;
    return gain <= 4 * (isCoarse ? levelsPerPattern : hidden) ? 10 : 16;
  }

  /**
   * Whether the scene must also be rendered unconverted. With `keepObjects` the materials apply the formula, so one
   * frame cannot supply both ends of a fade.
   */
  get isFading(): boolean {
    return this.keptObjects.length > 0 && this.options.intensity > 0 && this.options.intensity < 1;
  }

  /** Runs the render of the scene, in which the objects that are not kept get the formula. */
  renderScene(handles: HandleManager, renderer: object, scene: Object3D, render: () => void): void {
    if (!this.recipeFor(null).has("original")) {
      render();
      return;
    }
    handles.support.adapter.attach(renderer);
    this.kept.during(handles, scene, this.resolve(this.options), this.keptObjects, render);
  }

  /** Computes this frame's uniforms. Call it before any of the pass's draws. */
  protected updateUniforms(input: PassInput, sampler: FrameSampler): void {
    const { options, views, look } = this;
    const { frame } = views;
    views.update(input);
    frame.filmFrame = currentFilmFrame();
    const recipe = this.recipeFor(input.camera);
    // The helper draws of a prepared step run once before they are needed, which compiles them.
    const isNew = recipe !== this.recipe;
    this.recipe = recipe;

    const { formula, intensity } = options;
    const samples = formula === "adaptive" || (isNew && recipe.has("adaptive"));
    this.fitted = samples ? this.adaptive.update(sampler) : "rec601";
    if (formula !== "adaptive") this.adaptive.reset();
    look.update(this.ownPartOf(options), steps, frame);
    this.drawsBlur = !this.keptBlurScale && needs(isNew ? recipe : look.recipe, "blur");

    const [bounds, toFrame, frameSize] = [
      views.bounds.toArray(),
      frame.toFrame.toArray(),
      frame.size.toArray(),
    ];
    this.cellSize = cellSizeOf(options, frame);
    // A line that is thinner than a cell would fall between the cells' samples.
    const width = Math.max(this.cellSize, 2 * options.outlineSize * frame.scale);
    const drawsOutlines = needs(isNew ? recipe : look.recipe, "outlines") && this.canOutline(input);
    // A dither would break up an anti-aliased border.
    const isSmooth = input.samples > 0 && !isDither(options);
    this.outlineStyle = drawsOutlines ? { width, angle: options.outlineAngle, isSmooth } : undefined;
    const lines = {
      outline: drawsOutlines ? options.outline : 0,
      invertDistance: options.outlineInvert ? Math.ceil(width) + 1 : 0,
    };
    const size: Two = [input.width, input.height];
    passLayout.pack(
      {
        bounds,
        toFrame,
        frameSize,
        size,
        viewCount: views.list.length,
        intensity,
        cellSize: this.cellSize,
        ...lines,
      },
      this.uniforms,
    );
    if (this.keptBlurScale) {
      // The copy covers the whole frame, of which the input is one tile.
      const [[x, y], [scaleX, scaleY, offsetX, offsetY]] = [
        this.keptBlurScale,
        toFrame.map((value) => value / 2),
      ];
      blurLayout.pack(
        { downscale: 0, toBlurUV: [x * scaleX, y * scaleY, x * (offsetX + 0.5), y * (offsetY + 0.5)] },
        this.blurUniforms,
      );
    } else if (needs(recipe, "blur")) {
      const blur = describeBlur(options, frame, size, this.blurSize);
      this.blurScale = blur.toBlurUV;
      blurLayout.pack(blur, this.blurUniforms);
    }
  }

  /** Makes later frames, which must be tiles of the last one, reuse its blurred copy. */
  keepBlur(): void {
    this.keptBlurScale = this.blurScale;
  }

  get currentFormula(): Formula {
    return this.resolve(this.options).formula;
  }

  textureOf(step: Step): Texture | null {
    return this.textures.of(this.look.textureOf(step));
  }

  dispose(): void {
    this.recipe = emptyRecipe;
    this.adaptive.reset();
    this.views.dispose();
    this.textures.dispose();
  }

  private canOutline({ scene, camera }: PassInput): boolean {
    if (this.options.outline > 0 && !(scene && camera))
      warnOnce(
        this,
        "outline needs to render the scene's depth. Give this pass the options `scene` and `camera`.",
      );
    return scene !== null && camera !== null;
  }

  private get keptObjects(): readonly Object3D[] {
    return this.options.keepObjects ?? [];
  }

  /** Returns the look with `"adaptive"` replaced by its current weights. */
  private resolve(look: NoirProperties): Resolved {
    return look.formula === "adaptive"
      ? Object.create(look, { formula: { value: this.fitted } })
      : (look as Resolved);
  }

  /**
   * Returns the part of a look that the pass's own shader applies. With `keepObjects`, the materials apply the formula.
   */
  private ownPartOf(look: NoirProperties): Resolved {
    return this.keptObjects.length > 0 ? KeptObjects.remainderOf(this.resolve(look)) : this.resolve(look);
  }

  private recipeOf(look: PassProperties): Recipe {
    let recipe = recipeOf(this.resolve(look), steps);
    if (look.outline > 0 && look.outlineInvert) recipe = recipe.with("invert");
    if (look.keepObjects?.length) recipe = recipe.with(keep).with("original");
    return look.formula === "adaptive" ? recipe.with("adaptive") : recipe;
  }
}
