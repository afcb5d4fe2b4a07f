import { type NoirProperties, passOptions } from "../look/options.js";
import type { Input, OptionsOf } from "../options/validators.js";
import { type OptionTable, validateNumber } from "../options/validators.js";
import { type KeepObjectsProperty, keepObjectsOption } from "./KeptObjects.js";

export interface NoirRendererProperties extends NoirProperties, KeepObjectsProperty {
  /** MSAA samples for the scene, 0 to 32. Default 4 if the renderer has `antialias`, else 0. */
  get samples(): number;
  set samples(value: Input<number>);
}

/** The options of every pass, the scene's MSAA, and the objects to keep in colour. */
export interface NoirRendererOptions extends OptionsOf<NoirRendererProperties> {}

export const noirRendererOptions: OptionTable = {
  ...passOptions,
  samples: { default: null, validate: validateNumber, range: [0, 32], nullable: true },
  keepObjects: keepObjectsOption,
};
