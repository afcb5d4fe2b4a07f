import { type Formula, toGrey } from "three-noir";
import { correlation, mean } from "../statistics.js";

export interface Expected {
  /** How much of the picture keeps its colour. A toned one is neither grey nor in colour. */
  color: "all" | "some" | "background" | "toned" | "none";
  /** What the picture's levels follow. */
  formula?: Formula;
  /** They are exactly that formula's greys. */
  isExact?: boolean;
  vignette?: boolean;
  /** The tones are made of ink and paper. */
  marks?: boolean;
  /** It has lines, and none of the scene's tones. */
  isLineArt?: boolean;
}

/** A frame as point samples, and as the means of the same cells. */
export interface Picture {
  points: ImageData;
  means: ImageData;
}

function colorsOf({ data }: ImageData): number[][] {
  return Array.from({ length: data.length / 4 }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);
}

const spreadOf = (color: number[]): number => Math.max(...color) - Math.min(...color);

const deviationOf = (first: number[], second: number[]): number =>
  mean(first.map((level, i) => Math.abs(level - second[i])));

/** Throws unless a contender drew the plain frame's scene, converted as it claims. */
export function checkPicture(name: string, picture: Picture, plain: Picture, expected: Expected): void {
  const [colors, plainColors] = [colorsOf(picture.means), colorsOf(plain.means)];
  const levels = colors.map(mean);
  const plainLevels = plainColors.map(
    (color) =>
      255 *
      toGrey(
        color.map((level) => level / 255),
        expected.formula ?? "average",
      ),
  );
  const colorfulness = mean(colors.map(spreadOf));
  const greyed = mean(
    colors.filter((_, i) => spreadOf(plainColors[i]) > 20).map((color) => Number(spreadOf(color) <= 2)),
  );
  const hasColor = {
    all: greyed < 0.01,
    some: greyed > 0.02 && greyed < 0.995,
    background: greyed > 0.5,
    toned: colorfulness > 1 && colorfulness < 30,
    none: colorfulness <= 1,
  };

  /** The brightness of some columns, over that of the plain frame. */
  const gain = (isInside: (x: number) => boolean): number => {
    const { width } = picture.means;
    const inside = (_: number, i: number): boolean => isInside(Math.abs((i % width) / width - 0.5));
    return mean(levels.filter(inside)) / mean(plainLevels.filter(inside));
  };

  // Towards the sides, a vignette would outweigh a subject on a plain background.
  const isCentral = (_: number, i: number): boolean => Math.abs(((i / picture.means.width) % 1) - 0.5) < 0.2;
  const isSubject = (_: number, i: number): boolean => plainLevels[i] < 250;
  const faults = {
    "no lines": expected.isLineArt && mean(levels) > 254,
    "another scene":
      !expected.isLineArt && !(correlation(levels.filter(isCentral), plainLevels.filter(isCentral)) > 0.6),
    "the wrong amount of colour": !hasColor[expected.color],
    "the wrong grey": expected.isExact && deviationOf(levels, plainLevels) > 2,
    "no vignette": expected.vignette && gain((x) => x > 0.4) > 0.95 * gain((x) => x < 0.2),
    "no marks":
      expected.marks &&
      deviationOf(colorsOf(picture.points).map(mean).filter(isSubject), levels.filter(isSubject)) < 12,
  };
  for (const [fault, isFound] of Object.entries(faults))
    if (isFound) throw new Error(`${name} drew ${fault}.`);
}
