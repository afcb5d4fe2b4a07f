import type { Texture } from "three";
import { tileOf } from "../look/Frame.js";
import type { NoirProperties } from "../look/options.js";
import { warnOnce } from "../messages.js";
import type { PassFrame, PassPart } from "../passes/PassPart.js";
import { passLayout } from "../passes/PassPart.js";
import { emptyRecipe, type Recipe } from "../Recipe.js";
import { cellSizeOf, isDither } from "../steps/dither.js";
import type { FrameMetrics } from "../steps/Step.js";
import type { OutlineStyle } from "./OutlinePlan.js";
import { OutlinePlan } from "./OutlinePlan.js";
import type { OutlineRenderer, Outlines } from "./Outlines.js";
import type { OutlineUser, OutlineUsers } from "./OutlineUsers.js";

/** The width of a silhouette at `outlineSize: 1`, in pixels of a frame whose short side is 720. */
const usualWidth = 2;
/** The strength of a faint ghost's lines. */
export const ghostStrength = 0.4;
/** The softness of an aliased border, in pixels. */
const hardEdge = 1e-3;

export function styleOf(
  look: NoirProperties,
  frame: FrameMetrics,
  isSmooth: boolean,
): Omit<OutlineStyle, "needsFullResolution"> {
  // An aliased line that is thinner than a dither's cell, or than a pixel, would fall between the samples.
  const inPixels = (width: number): number =>
    isSmooth ? width : Math.max(Math.round(width), cellSizeOf(look, frame));
  const width = usualWidth * look.outlineSize * frame.scale;
  return {
    width: inPixels(width),
    innerWidth: inPixels(width * look.outlineInnerSize),
    angle: look.outlineAngle,
    drawsParts: look.outlineParts,
    objects: look.outlineObjects,
    isSmooth,
  };
}

/** What one kind of renderer provides for outlines. */
export interface OutlineSupport<Renderer extends OutlineRenderer> {
  create(renderer: Renderer, hasStencil: boolean): Outlines<Renderer>;
  usersOf(renderer: Renderer): OutlineUsers;
}

/** The part of a pass that draws the outlines. Its targets and shaders are created on first use. */
export class OutlinePart<Renderer extends OutlineRenderer> implements PassPart<Renderer>, OutlineUser {
  /** Set for a still, whose lines are found at its full resolution however large it is. */
  isForStill = false;
  private hasGhosts = false;
  private isAttached = false;
  private outlines: Outlines<Renderer> | undefined;
  private plan: OutlinePlan | undefined;

  constructor(
    private readonly support: OutlineSupport<Renderer>,
    private readonly pass: { recipeFor(camera: null): Recipe },
  ) {}

  get wantsOutlines(): boolean {
    return this.isAttached && this.pass.recipeFor(null).has("outlines");
  }

  /** Lets a renderer's `compileAsync` include the outlines. Each frame calls it, and a pass may do so sooner. */
  attach(renderer: Renderer): void {
    this.isAttached = true;
    this.support.usersOf(renderer).add(this);
  }

  get distanceMap(): Texture | null {
    return this.outlines?.targets.columns.texture ?? null;
  }

  /** In a frame without ghosts it is not read, and the other map takes its place, so that nothing is allocated for it. */
  get ghostMap(): Texture | null {
    return this.hasGhosts && this.outlines ? this.outlines.ghostMap.texture : this.distanceMap;
  }

  recipeOf({ outline, outlineInvert }: NoirProperties): Recipe {
    if (outline === 0) return emptyRecipe;
    return emptyRecipe.with("outlines").with(outlineInvert ? "invert" : emptyRecipe);
  }

  update({ renderer, input, look, views, wanted, uniforms }: PassFrame<Renderer>): void {
    this.attach(renderer);
    const hasScene = input.scene !== null && input.camera !== null;
    if (look.outline > 0 && !hasScene)
      warnOnce(
        this,
        "outline needs to render the scene again. Give this pass the options `scene` and `camera`.",
      );
    if (!wanted.has("outlines") || !hasScene) {
      this.plan = undefined;
      passLayout.pack({ outline: 0 }, uniforms);
      return;
    }

    if (this.outlines?.gBuffer.stencilBuffer !== input.hasStencil) {
      this.outlines?.dispose();
      this.outlines = this.support.create(renderer, input.hasStencil);
    }
    // A dither would break up an anti-aliased border.
    const style = styleOf(look, views.frame, input.samples > 0 && !isDither(look));
    // Tiles must share one grid of texels, or their lines would not meet.
    const needsFullResolution = this.isForStill || tileOf(input.camera) !== undefined;
    this.plan = new OutlinePlan({ ...style, needsFullResolution }, views.list, this.outlines.maxSize);
    const { mapScale, padding } = this.plan;
    const [x, y] = [input.width, input.height].map((side) => (mapScale * side) / Math.ceil(mapScale * side));
    passLayout.pack(
      {
        outline: look.outline,
        toDistanceUV: [x, y],
        lineSharpness: (2 * padding) / (style.isSmooth ? 1 : hardEdge),
        invertDistance: look.outlineInvert ? Math.ceil(style.width) + 1 : 0,
      },
      uniforms,
    );
  }

  draw({ input, uniforms }: PassFrame<Renderer>): void {
    const { outlines, plan } = this;
    this.hasGhosts = Boolean(plan && input.scene && outlines?.render(input.scene, input, plan));
    passLayout.pack({ ghostLines: this.hasGhosts ? ghostStrength : 0 }, uniforms);
  }

  dispose(): void {
    this.isAttached = false;
    this.outlines?.dispose();
    this.outlines = this.plan = undefined;
  }
}
