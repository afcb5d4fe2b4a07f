import { refuse } from "../messages.js";
import { readChoice } from "../options/readers.js";
import { assignOptions } from "../options/withOptions.js";
import type { CustomFormula } from "./formulas.js";

// Sensitivity and transmission per channel, in linear light. The figures are RawTherapee's.
const films = {
  panchromatic: [1, 1, 1],
  orthochromatic: [0, 0.42, 0.58],
  infrared: [-0.4, 2, -0.17],
};
const filters = {
  none: [1, 1, 1],
  yellow: [1, 1, 0.05],
  orange: [1, 0.6, 0],
  red: [1, 0.05, 0],
  green: [0.2, 1, 0.3],
  blue: [0, 0.05, 1],
};

export interface FilmOptions {
  /** Default `"panchromatic"`. */
  film?: keyof typeof films;
  /** Default `"none"`. */
  filter?: keyof typeof filters;
}

/** The linear-light weights of a black-and-white film behind a lens filter, scaled to sum to 1. */
export function filmFormula(options?: FilmOptions): CustomFormula {
  const table = {
    film: { initial: "panchromatic", read: readChoice, choices: Object.keys(films) },
    filter: { initial: "none", read: readChoice, choices: Object.keys(filters) },
  } as const;
  const given: FilmOptions = {};
  assignOptions(given, table, options);
  const { film = table.film.initial, filter = table.filter.initial } = given;

  const [red, green, blue] = films[film].map((weight, channel) => weight * filters[filter][channel]);
  const sum = red + green + blue;
  if (sum <= 0) refuse("filter", filter, `one that passes light which "${film}" film records`);
  // Adding zero turns a blocked negative weight from -0 into 0.
  const weights = Object.freeze([red / sum + 0, green / sum + 0, blue / sum + 0] as const);
  return Object.freeze({ weights, space: "linear" });
}
