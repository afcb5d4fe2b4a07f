import type { Input } from "../options/validators.js";
import { amountOption, numberOption } from "../options/validators.js";
import { defineStep } from "./Step.js";

export interface OutlineProperties {
  /** Black lines at silhouettes and creases, 0 to 1. Passes only. Default 0. */
  get outline(): number;
  set outline(value: Input<number>);
  /** A factor on their width, which follows the frame's short side, 0 to 8. Default 1. */
  get outlineSize(): number;
  set outlineSize(value: Input<number>);
}

export const outline = defineStep({
  name: "outline",
  options: { outline: amountOption, outlineSize: numberOption(1, 0, 8) },
  isUsed: (look: OutlineProperties) => look.outline > 0,
  uniforms: (look) => ({ amount: look.outline }),
  needs: "depth",
});
