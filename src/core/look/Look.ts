import { type Color, MathUtils, Vector2, Vector3, Vector4 } from "three";
import { AdaptiveFormula, type FrameSampler } from "../adaptive/AdaptiveFormula.js";
import { packFormula } from "../formulas/formulas.js";
import { encodedColor } from "../srgb.js";
import { layGrain, shiftGrain } from "./grain.js";
import type { NoirProperties } from "./options.js";

/**
 * How much of the shader a look needs. Each path includes the ones before it, and the shader returns at the
 * end of its path: neutral options cost next to nothing, and yet no number ever links a program.
 */
export const paths = { plain: 0, monochrome: 1, toned: 2, color: 3 } as const;

/** The figures that shape the look, for GLSL and TSL alike. */
export const lookConstants = {
  /** The vignette runs between these squared distances from the centre. A corner lies at 2. */
  vignetteStart: 0.1,
  vignetteEnd: 2.1,
  /** `keepColor` fades in between these saturations, so that near-greys do not speckle. */
  keepStart: 0.12,
  keepEnd: 0.3,
  /** Added to the brightness that saturation divides by, so that the noise of near-blacks has none. */
  keepDarkness: 0.06,
} as const;

/**
 * The share of `keepRange`, on either side of it, over which a hue fades out, and the least degrees.
 * A sharper edge would magnify the rounding of an 8-bit source by several levels.
 */
const keepSoftness = 0.2;
const leastSoftness = 8;
/** Takes noise of ±0.5, times the mid-tone weight of 0.25, to ±0.375 at full grain. */
const grainStrength = 3;

const isWhite = ({ r, g, b }: Color): boolean => r === 1 && g === 1 && b === 1;
const scratch = /* @__PURE__ */ new Vector3();

/** Turns a pass's options into the inputs of the shader, once a frame. Colours may be edited in place. */
export class Look {
  readonly inputs = {
    path: paths.plain as number,
    formula: new Vector4(),
    saturation: 0,
    /** The kept hue as a unit vector in the chroma plane, or zero. */
    keepHue: new Vector2(),
    /** The cosines of the hue distances at which the colour is gone, and whole. */
    keepEdge: new Vector2(),
    /** A factor on linear light. */
    gain: 1,
    /** The slope of the curve at mid-grey. */
    slope: 1,
    vignette: 0,
    grain: 0,
    grainAxes: new Vector4(),
    grainOffset: new Vector2(),
    /** Encoded. */
    shadowTint: new Vector3(),
    highlightTint: new Vector3(),
    intensity: 1,
  };
  readonly #adaptive = new AdaptiveFormula();
  readonly #options: NoirProperties;

  constructor(options: NoirProperties) {
    this.#options = options;
  }

  /** `width` and `height` are the frame's, in pixels. */
  update(width: number, height: number, sampler: FrameSampler): void {
    const { inputs } = this;
    const options = this.#options;
    const { formula, contrast } = options;
    if (formula !== "adaptive") this.#adaptive.reset();
    packFormula(formula === "adaptive" ? this.#adaptive.update(sampler) : formula, inputs.formula);

    inputs.saturation = options.saturation;
    this.#updateKeptHue();
    inputs.gain = 2 ** options.exposure;
    // Flattening the middle steepens the ends, so the negative side is the gentler one.
    inputs.slope = 1 + contrast * (contrast > 0 ? 1.5 : 0.4);
    inputs.vignette = options.vignette;
    inputs.grain = options.grain * grainStrength;
    layGrain(width, height, options.grainSize, inputs.grainAxes);
    shiftGrain(options.seed, inputs.grainOffset);
    encodedColor(options.shadowTint, inputs.shadowTint);
    encodedColor(options.highlightTint, inputs.highlightTint);
    inputs.intensity = options.intensity;
    inputs.path = this.#shortestPath();
  }

  dispose(): void {
    this.#adaptive.reset();
  }

  #updateKeptHue(): void {
    const { keepColor, keepRange } = this.#options;
    const { keepHue, keepEdge } = this.inputs;
    const { x: red, y: green, z: blue } = keepColor ? encodedColor(keepColor, scratch) : scratch.setScalar(0);
    keepHue.set(red - (green + blue) / 2, ((green - blue) * Math.sqrt(3)) / 2);
    if (keepHue.length() < 1e-3) {
      // No colour, or a grey, which has no hue: every cosine is 0, and falls short of this edge.
      keepHue.setScalar(0);
      keepEdge.set(1, 2);
      return;
    }
    keepHue.normalize();
    const softness = Math.min(Math.max(leastSoftness, keepSoftness * keepRange), keepRange, 180 - keepRange);
    const gone = Math.cos(MathUtils.degToRad(keepRange + softness));
    const whole = Math.cos(MathUtils.degToRad(keepRange - softness));
    // The margins keep the edges apart, and the hue itself inside them, at a range of 0 or 180.
    keepEdge.set(gone - 2e-5, whole - 1e-5);
  }

  #shortestPath(): number {
    const options = this.#options;
    if (options.saturation > 0 || options.keepColor) return paths.color;
    const isTinted = !isWhite(options.shadowTint) || !isWhite(options.highlightTint);
    if (isTinted || options.exposure !== 0 || options.intensity < 1) return paths.toned;
    const isNeutral = !(options.contrast || options.vignette || options.grain);
    return isNeutral ? paths.plain : paths.monochrome;
  }
}
