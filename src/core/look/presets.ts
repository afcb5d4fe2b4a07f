import { filmFormula } from "../formulas/filmFormula.js";
import type { HueFormula } from "../formulas/formulas.js";
import { type CompleteLook, lookOptions } from "./options.js";

type Preset = Readonly<CompleteLook>;

interface Presets {
  /** Rec. 601 grey and nothing else. Every option has its default value. */
  readonly plain: Preset;
  /** Deep blacks, a vignette and fine grain. */
  readonly noir: Preset;
  /** Early film that is blind to red, with coarse grain. */
  readonly silent: Preset;
  /** An old print, soft and brown. */
  readonly sepia: Preset;
  /** Bright greens, under a dark sky. */
  readonly infrared: Preset;
  /** `noir`, with strong reds kept. */
  readonly redOnly: Preset;
  /** The 1940s: hard blacks, and whites that glow. */
  readonly hardboiled: Preset;
  /** A worn silent print, with flicker, dust and scratches. */
  readonly nitrate: Preset;
  /** An infrared in which skin and leaves glow under a dark sky. */
  readonly infraredGlow: Preset;
  /** A modern print, with lifted blacks and crisp mid-tones. */
  readonly matte: Preset;
  /** Ink and paper, with strong reds kept. */
  readonly comic: Preset;
  /** An early computer's screen: two colours in an ordered dither. */
  readonly oneBit: Preset;
  /** A newspaper's photograph: a coarse halftone on grey paper. */
  readonly newsprint: Preset;
  /** Pen lines, solid blacks and fine screentone. Its outlines need a pass. */
  readonly manga: Preset;
  /** A banknote's crossed lines, on cream paper. */
  readonly engraving: Preset;
  /** A technical drawing: heavy silhouettes, and light creases and part lines, on white paper. It needs a pass. */
  readonly lineArt: Preset;
}

/** The name of one of the `presets`. */
export type PresetName = keyof Presets;

const hueMix = (...hues: HueFormula["hues"]): HueFormula => Object.freeze({ hues: Object.freeze(hues) });

function createPresets(): Presets {
  const rows = Object.entries(lookOptions);
  const defaults = Object.fromEntries(rows.map(([name, row]) => [name, row.default])) as Preset;
  const preset = (options: Partial<CompleteLook>): Preset => Object.freeze({ ...defaults, ...options });
  const noir = preset({ contrast: 0.4, vignette: 0.55, grain: 0.25 });

  return Object.freeze({
    plain: preset({}),
    noir,
    silent: preset({
      formula: filmFormula({ film: "orthochromatic" }),
      exposure: 0.8,
      contrast: 0.1,
      lift: 0.04,
      vignette: 0.75,
      grain: 0.5,
      grainSize: 1.6,
      highlightTint: 0xfffaf0,
    }),
    sepia: preset({
      exposure: 0.4,
      contrast: 0.12,
      vignette: 0.45,
      grain: 0.18,
      shadowTint: 0xffc896,
      highlightTint: 0xfff4de,
    }),
    infrared: preset({
      formula: hueMix(0.55, 1, 1.25, 0.4, 0.05, 0.35),
      exposure: 0.5,
      contrast: 0.15,
      vignette: 0.35,
      grain: 0.4,
      grainSize: 1.2,
    }),
    redOnly: preset({ ...noir, keepColor: 0xff0000, keepRange: 12, keepSaturation: 0.7 }),
    hardboiled: preset({
      formula: hueMix(0.45, 0.9, 0.4, 0.4, 0.05, 0.45),
      structure: 0.35,
      glow: 0.35,
      blackPoint: 0.03,
      whitePoint: 0.94,
      contrast: 0.5,
      vignette: 0.6,
      grain: 0.22,
    }),
    nitrate: preset({
      formula: hueMix(0.18, 0.55, 0.5, 0.9, 0.7, 0.7),
      structure: -0.3,
      glow: 0.25,
      glowSize: 1.4,
      exposure: 0.15,
      contrast: 0.3,
      lift: 0.05,
      vignette: 0.9,
      vignetteSize: 0.95,
      flicker: 0.8,
      dust: 0.6,
      scratches: 0.6,
      grain: 0.45,
      grainSize: 1.8,
      shadowTint: 0xffe4c4,
      highlightTint: 0xfff4e0,
      preserveLuminance: 0.7,
    }),
    infraredGlow: preset({
      formula: hueMix(0.75, 1.05, 1.4, 0.05, -0.2, 0.4),
      glow: 0.4,
      glowSize: 1.3,
      contrast: 0.25,
      vignette: 0.35,
      grain: 0.3,
      grainSize: 1.2,
    }),
    matte: preset({
      formula: hueMix(0.45, 0.75, 0.45, 0.55, 0.2, 0.55),
      structure: 0.45,
      exposure: 0.2,
      contrast: 0.25,
      lift: 0.1,
      vignette: 0.2,
      vignetteColor: 0x1a1a1a,
      grain: 0.12,
      shadowTint: 0xebf2ff,
      highlightTint: 0xf8f6f1,
    }),
    comic: preset({
      formula: hueMix(0.35, 0.75, 0.35, 0.45, 0.1, 0.45),
      keepColor: 0xff0000,
      keepRange: 14,
      keepSaturation: 0.65,
      blackPoint: 0.27,
      whitePoint: 0.54,
    }),
    oneBit: preset({
      blackPoint: 0.02,
      whitePoint: 0.85,
      gamma: 1.8,
      pattern: "bayer",
      patternSize: 2,
      inkColor: 0x1d1c14,
      paperColor: 0xe8f6ee,
    }),
    newsprint: preset({
      whitePoint: 0.9,
      gamma: 2.1,
      pattern: "dots",
      inkColor: 0x1e1d20,
      paperColor: 0xe6e0d0,
    }),
    manga: preset({
      blackPoint: 0.03,
      whitePoint: 0.78,
      gamma: 2.2,
      outline: 1,
      outlineSize: 1.3,
      outlineInnerSize: 0.5,
      pattern: "dots",
      patternSize: 0.7,
    }),
    engraving: preset({
      whitePoint: 0.9,
      gamma: 2,
      pattern: "lines",
      patternSize: 0.8,
      inkColor: 0x1c1814,
      paperColor: 0xf6eed9,
    }),
    lineArt: preset({ lift: 1, outline: 1, outlineSize: 1.2, outlineInnerSize: 0.45, outlineParts: true }),
  });
}

/**
 * Ready-made looks for a pass or a handle. Each is frozen and sets every option, so nothing remains of the previous
 * look.
 * @example
 * noir.setValues({ ...presets.sepia, grain: 0 });
 */
export const presets: Presets = /* @__PURE__ */ createPresets();
