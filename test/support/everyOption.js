/** A look in which no option is neutral. */
export const everyOption = {
  formula: "oklab",
  saturation: 0.2,
  keepColor: 0xff2000,
  keepRange: 40,
  exposure: 0.3,
  contrast: 0.5,
  vignette: 0.6,
  grain: 0.5,
  grainSize: 20,
  seed: 7,
  shadowTint: 0xc0d0ff,
  highlightTint: 0xffe8c0,
  intensity: 0.9,
};
