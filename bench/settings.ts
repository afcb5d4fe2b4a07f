import type { Size } from "./scene.js";

export const partNames = [
  "webgl",
  "objects",
  "webgpu",
  "adaptive",
  "cpu",
  "exports",
  "compile",
  "contrast",
] as const;

export interface Settings {
  sizes: Size[];
  parts: (typeof partNames)[number][];
  rounds: number;
}

/** In a smaller frame, edges make up too much of the picture for its check. */
const [minWidth, minHeight] = [320, 180];

const itemsOf = (list: string): string[] =>
  list
    .toLowerCase()
    .split(/[\s,;]+/)
    .filter(Boolean);

function parseSize(text: string): Size {
  const [width, height] =
    text
      .match(/^(\d+)[x×](\d+)$/)
      ?.slice(1)
      .map(Number) ?? [];
  if (width >= minWidth && height >= minHeight) return [width, height];
  throw new Error(`"${text}" is not a size of at least ${minWidth}x${minHeight}.`);
}

function parsePart(text: string): Settings["parts"][number] {
  const part = partNames.find((name) => name === text);
  if (part) return part;
  throw new Error(`"${text}" is not one of ${partNames.join(", ")}.`);
}

/** Checks the whole form, before anything is measured. */
export function readSettings(form: HTMLFormElement): Settings {
  const values = Object.fromEntries(new FormData(form)) as Record<keyof Settings, string>;
  const sizes = itemsOf(values.sizes.replace(/\s*([x×])\s*/gi, "$1")).map(parseSize);
  const parts = itemsOf(values.parts).map(parsePart);
  const rounds = Number(values.rounds);
  if (sizes.length === 0 || parts.length === 0) throw new Error("Give at least one size and one part.");
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error("Rounds must be a whole number from 1 up.");
  return { sizes, parts, rounds };
}
