import type { Texture } from "three";
import type { NoirProperties } from "../look/options.js";
import { warnOnce } from "../messages.js";
import type { PassFrame, PassPart } from "../passes/PassPart.js";
import { passLayout } from "../passes/PassPart.js";
import { emptyRecipe, type Recipe } from "../Recipe.js";
import { cellSizeOf, isDither } from "../steps/dither.js";
import type { OutlineRenderer, OutlineStyle, Outlines } from "./Outlines.js";

/** The part of a pass that draws the outlines. Its targets and shaders are created on first use. */
export class OutlinePart<Renderer extends OutlineRenderer> implements PassPart<Renderer> {
  private outlines: Outlines<Renderer> | undefined;
  private style: OutlineStyle | undefined;

  constructor(private readonly create: (renderer: Renderer) => Outlines<Renderer>) {}

  get texture(): Texture | null {
    return this.outlines?.targets.columns.texture ?? null;
  }

  recipeOf({ outline, outlineInvert }: NoirProperties): Recipe {
    if (outline === 0) return emptyRecipe;
    return emptyRecipe.with("outlines").with(outlineInvert ? "invert" : emptyRecipe);
  }

  update({ input, look, views, wanted, uniforms }: PassFrame<Renderer>): void {
    const hasScene = input.scene !== null && input.camera !== null;
    if (look.outline > 0 && !hasScene)
      warnOnce(
        this,
        "outline needs to render the scene's depth. Give this pass the options `scene` and `camera`.",
      );
    // A line that is thinner than a dither's cell would fall between the cells' samples.
    const width = Math.max(cellSizeOf(look, views.frame), 2 * look.outlineSize * views.frame.scale);
    // A dither would break up an anti-aliased border.
    const isSmooth = input.samples > 0 && !isDither(look);
    this.style =
      wanted.has("outlines") && hasScene ? { width, angle: look.outlineAngle, isSmooth } : undefined;
    passLayout.pack(
      {
        outline: this.style ? look.outline : 0,
        invertDistance: look.outlineInvert ? Math.ceil(width) + 1 : 0,
      },
      uniforms,
    );
  }

  draw({ renderer, input, views }: PassFrame<Renderer>): void {
    if (!this.style || !input.scene) return;
    this.outlines ??= this.create(renderer);
    this.outlines.render(renderer, input.scene, input, views.list, this.style);
  }

  dispose(): void {
    this.outlines?.dispose();
    this.outlines = undefined;
  }
}
