/** Every step that test/support/referenceLook.js can work out, with none neutral. */
export const everyExactOption = {
  formula: "oklab",
  saturation: 0.2,
  keepColor: 0xff2000,
  keepColors: [0x0040ff, 0x00ff00],
  keepRange: 40,
  keepSaturation: 0.3,
  keepAmount: 0.8,
  exposure: 0.3,
  blackPoint: 0.05,
  whitePoint: 0.95,
  contrast: 0.5,
  lift: 0.1,
  vignette: 0.6,
  vignetteColor: 0x302010,
  vignetteSize: 0.9,
  vignetteCenter: [0.4, 0.6],
  shadowTint: 0xc0d0ff,
  highlightTint: 0xffe8c0,
  preserveLuminance: 0.5,
  inkColor: 0x100818,
  paperColor: 0xfff8e8,
  intensity: 0.9,
};

/** A look in which no option is neutral. */
export const everyOption = {
  ...everyExactOption,
  structure: 0.4,
  glow: 0.4,
  glowSize: 2,
  flicker: 1,
  dust: 1,
  scratches: 1,
  grain: 0.5,
  grainSize: 20,
  seed: 7,
};
