import { throwInvalid } from "../messages.js";
import { validateChoice } from "../options/validators.js";
import { checkOptions } from "../options/withOptions.js";
import type { CustomFormula } from "./formulas.js";

// Film sensitivity and filter transmission per channel, in linear light. The values are RawTherapee's.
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

/** The options of `filmFormula`. */
export interface FilmOptions {
  /** Which colours the film records. Default `"panchromatic"`, which records all equally. */
  film?: keyof typeof films;
  /** A filter lightens its own colour and darkens the opposite one. Default `"none"`. */
  filter?: keyof typeof filters;
}

/**
 * Returns the formula of a black-and-white film behind a lens filter, as linear-light weights that sum to 1.
 * @example
 * noir.formula = filmFormula({ filter: "red" }); // A dark sky.
 */
export function filmFormula(options?: FilmOptions): CustomFormula {
  const table = {
    film: { default: "panchromatic", validate: validateChoice, choices: Object.keys(films) },
    filter: { default: "none", validate: validateChoice, choices: Object.keys(filters) },
  } as const;
  const { film, filter } = checkOptions<Required<FilmOptions>>(table, options);

  const [red, green, blue] = films[film].map((weight, channel) => weight * filters[filter][channel]);
  const sum = red + green + blue;
  if (sum <= 0) throwInvalid("filter", filter, `one that passes light which "${film}" film records`);
  // Adding zero turns a blocked negative weight from -0 into 0.
  const weights = Object.freeze([red / sum + 0, green / sum + 0, blue / sum + 0] as const);
  return Object.freeze({ weights, space: "linear" });
}
