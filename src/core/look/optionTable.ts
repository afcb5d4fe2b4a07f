import { Vector2, Vector3 } from "three";
import { formulaNames, formulaOption } from "../formulas/formulas.js";
import {
  intensityOption,
  numberOption,
  type Option,
  objectOption,
  validateColor,
  validateNumber,
  validateVector2,
} from "../options/validators.js";
import { colorToSRGB, linearToSRGB, maxHalfFloat } from "../srgb.js";
import type { UniformValue } from "../UniformBlock.js";
import type { ShaderTier } from "./constants.js";
import { hueEdge, keptHues, otherHues, saturationEdge, validateKeptColors } from "./keptHues.js";
import type { LookOptions, LookProperties } from "./options.js";

export interface LookOption extends Option {
  /** The shader's work once the option's uniforms leave their defaults. None if it only shapes another option. */
  tier?: ShaderTier;
  /** What the shaders get, by name. Without this, it is the option's own number under its own name. */
  uniforms?: Record<string, (look: LookProperties) => UniformValue>;
}

/** What is taken off, the factor, and the most that may come out. A threshold is a slope that no level fits on. */
function levels({ blackPoint, whitePoint }: LookProperties): Vector3 {
  const span = whitePoint - blackPoint;
  return span > 0
    ? new Vector3(blackPoint, 1 / span, linearToSRGB(maxHalfFloat))
    : new Vector3(blackPoint, 1e6, 1);
}

function createLookOptions() {
  const amount = numberOption(0, 0, 1);
  const white = { default: 0xffffff, validate: validateColor };
  return {
    saturation: { ...amount, tier: "toned" },
    keepColor: {
      default: null,
      validate: validateColor,
      nullable: true,
      tier: "toned",
      uniforms: {
        firstHue: (look) => keptHues(look)[0] ?? new Vector2(),
        hasColor: (look) => Number(look.saturation > 0 || keptHues(look).length > 0),
      },
    },
    keepColors: {
      default: Object.freeze([]),
      validate: validateKeptColors,
      uniforms: { otherHuesX: (look) => otherHues(look, "x"), otherHuesY: (look) => otherHues(look, "y") },
    },
    keepRange: { ...numberOption(25, 0, 180), uniforms: { hueEdge } },
    keepSaturation: { ...amount, uniforms: { saturationEdge } },
    keepAmount: numberOption(1, 0, 1),
    structure: {
      ...numberOption(0, -1, 1),
      tier: "blurred",
      // At -1 the detail is gone, and at 1 it is three times as strong.
      uniforms: { structure: ({ structure }) => structure * (structure > 0 ? 2 : 1) },
    },
    glow: { ...amount, tier: "blurred" },
    glowSize: { ...numberOption(1, 0, 4), uniforms: {} },
    exposure: {
      ...numberOption(0, -16, 16),
      tier: "toned",
      uniforms: { gain: (look) => 2 ** look.exposure },
    },
    blackPoint: { ...amount, tier: "whole", uniforms: { levels } },
    whitePoint: { ...numberOption(1, 0, 1), uniforms: {} },
    contrast: {
      ...numberOption(0, -1, 1),
      tier: "monochrome",
      // Flattening the middle steepens the ends, so the negative side is the gentler one.
      uniforms: { slope: ({ contrast }) => 1 + contrast * (contrast > 0 ? 1.5 : 0.4) },
    },
    lift: { ...amount, tier: "whole" },
    vignette: { ...amount, tier: "monochrome" },
    vignetteColor: {
      default: 0x000000,
      validate: validateColor,
      tier: "whole",
      uniforms: { vignetteColor: (look) => colorToSRGB(look.vignetteColor, new Vector3()) },
    },
    vignetteSize: {
      ...numberOption(1, 0, 2),
      tier: "whole",
      uniforms: { vignetteScale: (look) => 1 / Math.max(look.vignetteSize, 1e-5) },
    },
    vignetteCenter: {
      default: Object.freeze([0.5, 0.5]),
      validate: validateVector2,
      tier: "whole",
      uniforms: { vignetteCenter: (look) => look.vignetteCenter.clone().multiplyScalar(2).subScalar(1) },
    },
    flicker: { ...amount, tier: "whole" },
    dust: { ...amount, tier: "whole" },
    scratches: { ...amount, tier: "whole" },
    // Takes noise of ±0.5, times the mid-tone weight of 0.25, to ±0.375 at full grain.
    grain: { ...amount, tier: "monochrome", uniforms: { grain: (look) => 3 * look.grain } },
    grainSize: { ...numberOption(1, 0, 32), uniforms: {} },
    seed: { default: null, validate: validateNumber, nullable: true, uniforms: {} },
    shadowTint: {
      ...white,
      tier: "toned",
      uniforms: { shadowTint: (look) => colorToSRGB(look.shadowTint, new Vector3()) },
    },
    highlightTint: {
      ...white,
      tier: "toned",
      uniforms: { highlightTint: (look) => colorToSRGB(look.highlightTint, new Vector3()) },
    },
    preserveLuminance: amount,
    intensity: { ...intensityOption, tier: "toned" },
  } satisfies Record<keyof LookOptions, LookOption>;
}

/** Every option of the look, declared once: its default and range, its uniforms, and the work that it needs. */
export const lookOptions = /* @__PURE__ */ createLookOptions();

type Table = typeof lookOptions;
type RowUniforms = {
  [Name in keyof Table]: Table[Name] extends { uniforms: infer Uniforms }
    ? { [Key in keyof Uniforms]: Uniforms[Key] extends (look: never) => infer Value ? Value : never }
    : Record<Name, number>;
}[keyof Table];
type KeysOfEach<Union> = Union extends unknown ? keyof Union : never;

/** The uniforms of all rows, by name. */
export type OptionUniforms = {
  [Key in KeysOfEach<RowUniforms>]: Extract<RowUniforms, Record<Key, unknown>>[Key];
};

/** The table of every pass, with the options that one of them adds. */
export function passOptions<Own extends Record<string, Option>>(own: Own) {
  const formula: Option = { ...formulaOption, choices: [...formulaNames, "adaptive"] };
  return { formula, ...lookOptions, ...own };
}

export const cameraOption: Option = /* @__PURE__ */ objectOption("isCamera", "a Camera");
