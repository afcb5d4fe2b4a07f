import { rec601, type Triple } from "../formulas/formulas.js";
import type { NoirProperties } from "../look/options.js";
import { warnOnce } from "../messages.js";
import type { PassFrame, PassPart, ResolvedLook } from "../passes/PassPart.js";
import { emptyRecipe, type Recipe } from "../Recipe.js";
import { chooseWeights } from "./fitFormula.js";

/** The size in pixels of the frame sample. WebGPU pads rows unless the width is a multiple of 64. */
export const sampleWidth = 128;
export const sampleHeight = 64;

export type Sample = ArrayLike<number> | undefined;

const millisecondsPerSample = 250;
/** The fastest that a weight may change. At 60 Hz it moves a pure colour's grey by three levels per frame. */
const weightPerSecond = 0.7;
/** The longest time step in seconds, so that the weights do not jump after a pause. */
const longestStep = 0.25;

/** Implements `formula: "adaptive"`: fits weights to the frame a few times a second, and eases towards them. */
export abstract class AdaptiveFormula<Renderer> implements PassPart<Renderer> {
  private weights: Triple = rec601;
  private goal: Triple = rec601;
  private sampledAt = Number.NEGATIVE_INFINITY;
  private updatedAt: number | undefined;
  private reading: Promise<Sample> | undefined;

  /** Returns the look with `"adaptive"` replaced by the current weights. */
  resolve(look: NoirProperties): ResolvedLook {
    return look.formula === "adaptive"
      ? Object.create(look, { formula: { value: { weights: this.weights } } })
      : (look as ResolvedLook);
  }

  recipeOf({ formula }: NoirProperties): Recipe {
    return formula === "adaptive" ? emptyRecipe.with("adaptive") : emptyRecipe;
  }

  update({ renderer, wanted }: PassFrame<Renderer>): void {
    if (!wanted.has("adaptive")) {
      this.reset();
      return;
    }
    const now = performance.now();
    this.glide(Math.min(longestStep, (now - (this.updatedAt ?? now)) / 1000));
    this.updatedAt = now;
    if (!this.reading && now - this.sampledAt >= millisecondsPerSample) {
      this.sampledAt = now;
      void this.fit(this.read(renderer));
    }
  }

  dispose(): void {
    this.reset();
  }

  /** Starts reading a sample of the current frame, as sRGB bytes with straight alpha. A lost context gives `undefined`. */
  protected abstract read(renderer: Renderer): Promise<Sample>;

  /** Returns to the Rec. 601 weights, and ignores any read that is still pending. */
  private reset(): void {
    if (this.updatedAt === undefined) return;
    this.weights = this.goal = rec601;
    this.sampledAt = Number.NEGATIVE_INFINITY;
    this.updatedAt = this.reading = undefined;
  }

  private async fit(reading: Promise<Sample>): Promise<void> {
    this.reading = reading;
    const [outcome] = await Promise.allSettled([reading]);
    if (this.reading !== reading) return;
    this.reading = undefined;
    // Without a sample the weights stay, and a later frame tries again.
    if (outcome.status === "rejected") {
      warnOnce(
        this,
        `the adaptive formula keeps its weights, since it cannot read the frame: ${outcome.reason}`,
      );
    } else if (outcome.value) {
      this.goal = chooseWeights({ data: outcome.value, width: sampleWidth, height: sampleHeight }, this.goal);
    }
  }

  /** Moves the weights in a straight line to the goal, so that they keep summing to 1 and greys keep their level. */
  private glide(seconds: number): void {
    const { goal, weights } = this;
    let farthest = 0;
    for (let i = 0; i < 3; i++) farthest = Math.max(farthest, Math.abs(goal[i] - weights[i]));
    const reach = seconds * weightPerSecond;
    const fraction = farthest > reach ? reach / farthest : 1;
    const [red, green, blue] = weights.map((weight, i) => goal[i] * fraction + weight * (1 - fraction));
    this.weights = [red, green, blue];
  }
}
