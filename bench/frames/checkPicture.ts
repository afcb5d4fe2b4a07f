import { type Formula, toGrey } from "three-noir";
import { correlation, mean } from "../statistics.js";

export interface Expected {
  grey?: true;
  /** Where the grey has an exact definition. */
  formula?: Formula;
  vignette?: true;
  /** Toned, and so neither grey nor in full colour. */
  tinted?: true;
  /** Some of what had colour is grey, and some is not. */
  region?: true;
}

function colorsOf({ data }: ImageData): number[][] {
  return Array.from({ length: data.length / 4 }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);
}

const spreadOf = (color: number[]): number => Math.max(...color) - Math.min(...color);

/** Throws unless a contender drew the plain frame's scene, converted as it claims. */
export function checkPicture(name: string, picture: ImageData, plain: ImageData, expected: Expected): void {
  const [colors, plainColors] = [colorsOf(picture), colorsOf(plain)];
  const [levels, plainLevels] = [colors.map(mean), plainColors.map(mean)];
  const colorfulness = mean(colors.map(spreadOf));
  const greyed = mean(
    colors.filter((_, i) => spreadOf(plainColors[i]) > 20).map((color) => Number(spreadOf(color) <= 1)),
  );

  /** The brightness of some columns, over that of the plain frame. */
  const gain = (isInside: (x: number) => boolean): number => {
    const inside = (_: number, i: number): boolean =>
      isInside(Math.abs((i % picture.width) / picture.width - 0.5));
    return mean(levels.filter(inside)) / mean(plainLevels.filter(inside));
  };
  const errorOf = (color: number[], i: number): number =>
    Math.abs(
      levels[i] -
        255 *
          toGrey(
            color.map((level) => level / 255),
            expected.formula,
          ),
    );

  const faults = {
    "another scene": !(correlation(levels, plainLevels) > 0.6),
    "colour where grey was expected": expected.grey && colorfulness > 1,
    "grey where colour was expected": !expected.grey && colorfulness < (expected.tinted ? 3 : 20),
    "colour where a tint was expected": expected.tinted && colorfulness > 25,
    "the wrong grey": expected.formula && mean(plainColors.map(errorOf)) > 2,
    "no region": expected.region && !(greyed > 0.03 && greyed < 0.7),
    "no vignette": expected.vignette && gain((x) => x > 0.4) > 0.95 * gain((x) => x < 0.2),
  };
  for (const [fault, isFound] of Object.entries(faults))
    if (isFound) throw new Error(`${name} drew ${fault}.`);
}
