// The library's definitions, worked out again without its code. Levels run from 0 to 255.

export const toLinear = (level) =>
  level <= 10.31475 ? level / 3294.6 : ((level / 255 + 0.055) / 1.055) ** 2.4;
export const toLevel = (light) =>
  light <= 0.0031308 ? 3294.6 * light : 269.025 * light ** (1 / 2.4) - 14.025;

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** By way of XYZ, unlike the library. */
function oklabLightness(color) {
  const light = color.map(toLinear);
  const xyz = [
    [0.4123908, 0.3575843, 0.1804808],
    [0.212639, 0.7151687, 0.0721923],
    [0.0193308, 0.1191948, 0.9505322],
  ].map((row) => dot(row, light));
  const cones = [
    [0.8190224, 0.3619063, -0.1288738],
    [0.0329837, 0.9292869, 0.0361447],
    [0.0481772, 0.2642395, 0.6335478],
  ].map((row) => Math.cbrt(dot(row, xyz)));
  return dot([0.2104543, 0.7936178, -0.004072], cones);
}

const definitions = {
  average: ([r, g, b]) => (r + g + b) / 3,
  rec601: (color) => dot(color, [0.299, 0.587, 0.114]),
  rec709: (color) => dot(color, [0.2126, 0.7152, 0.0722]),
  luminance: (color) => toLevel(dot(color.map(toLinear), [0.2126, 0.7152, 0.0722])),
  oklab: (color) => toLevel(oklabLightness(color) ** 3),
  lightness: (color) => (Math.max(...color) + Math.min(...color)) / 2,
  value: (color) => Math.max(...color),
};

export const clampLevel = (level) => Math.min(255, Math.max(0, level));

/** By sorting the channels, as the formula is defined. */
function hueMix(color, hues) {
  const [largest, middle, smallest] = [0, 1, 2].sort((a, b) => color[b] - color[a]);
  const primary = hues[2 * largest];
  // The secondary of two channels lies opposite the third.
  const secondary = hues[(2 * smallest + 3) % 6];
  return (
    color[smallest] +
    (color[largest] - color[middle]) * primary +
    (color[middle] - color[smallest]) * secondary
  );
}

/** Not clamped, so that it also serves for light above white. */
export function grey([r, g, b], formula = "rec601") {
  if (typeof formula === "string") return definitions[formula]([r, g, b]);
  const { weights, space, hues, mix } = formula;
  if (hues) return hueMix([r, g, b], hues);
  if (mix) return mix.reduce((sum, [part, share]) => sum + share * clampLevel(grey([r, g, b], part)), 0);
  return space === "linear" ? toLevel(dot([r, g, b].map(toLinear), weights)) : dot([r, g, b], weights);
}

export function faded([r, g, b], formula, intensity = 1) {
  const level = clampLevel(grey([r, g, b], formula));
  return [r, g, b].map((channel) => channel + (level - channel) * intensity);
}

export const everyFormula = [
  ...Object.keys(definitions),
  { weights: [0.5, 0.25, 0.25] },
  { weights: [1.2, -0.5, 0.6], space: "srgb" },
  { weights: [-0.28, 1.4, -0.12], space: "linear" },
  { hues: [0.4, 0.6, 0.4, 0.6, 0.2, 0.8] },
  { hues: [1.3, -0.2, 0.9, 0.1, -0.4, 1.5] },
  {
    mix: [
      ["oklab", 0.2],
      ["luminance", 0.3],
      [{ weights: [-0.28, 1.4, -0.12], space: "linear" }, 0.25],
      ["value", 0.25],
    ],
  },
];
