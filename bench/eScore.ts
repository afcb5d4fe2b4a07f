import { Color, MathUtils, SRGBColorSpace } from "three";
import { type Formula, toGrey } from "three-noir";
import { mean } from "./statistics.js";

const pairCount = 20_000;

/** CIELAB under D65, from sRGB 0-1. */
export function toLab([red, green, blue]: number[]): number[] {
  const { r, g, b } = new Color().setRGB(red, green, blue, SRGBColorSpace);
  const [x, y, z] = [
    (0.4124 * r + 0.3576 * g + 0.1805 * b) / 0.9505,
    0.2126 * r + 0.7152 * g + 0.0722 * b,
    (0.0193 * r + 0.1192 * g + 0.9505 * b) / 1.089,
  ].map((share) => (share > 216 / 24389 ? Math.cbrt(share) : ((24389 / 27) * share + 16) / 116));
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

/**
 * The E-score of Lu, Xu and Jia, averaged over thresholds of 1 to 15: the harmonic mean of the share of colour
 * contrasts that the grey keeps (CCPR) and the share of its edges that were there in colour (CCFR).
 */
export function eScore({ data, width, height }: ImageData, formula: Formula): number {
  const colorAt = (pixel: number): number[] => [0, 1, 2].map((channel) => data[4 * pixel + channel] / 255);
  const lightnessOf = (color: number[]): number => toLab(Array(3).fill(toGrey(color, formula)))[0];
  const contrasts = (first: number, second: number): { color: number; grey: number } => {
    const [a, b] = [colorAt(first), colorAt(second)];
    const other = toLab(b);
    return {
      color: Math.hypot(...toLab(a).map((value, axis) => value - other[axis])),
      grey: Math.abs(lightnessOf(a) - lightnessOf(b)),
    };
  };

  MathUtils.seededRandom(1);
  const below = (limit: number): number => Math.floor(MathUtils.seededRandom() * limit);
  const distant = Array.from({ length: pairCount }, () =>
    contrasts(below(width * height), below(width * height)),
  );
  const neighbors = Array.from({ length: pairCount }, (_, i) => {
    const pixel = below(height - 1) * width + below(width - 1);
    return contrasts(pixel, pixel + (i % 2 ? 1 : width));
  });

  return mean(
    Array.from({ length: 15 }, (_, i) => {
      const share = (pairs: typeof distant, given: "color" | "grey"): number => {
        const visible = pairs.filter((pair) => pair[given] > i + 1);
        return visible.length
          ? mean(visible.map(({ color, grey }) => Number(Math.min(color, grey) > i + 1)))
          : 1;
      };
      return 2 / (1 / share(distant, "color") + 1 / share(neighbors, "grey"));
    }),
  );
}
