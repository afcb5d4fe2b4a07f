import type { outline } from "../../core/steps/outline.js";
import type { StepFunction } from "../nodes/look.js";
export default ((tone, { line, invertedLine }, { usesInk }) =>
  tone.mul(usesInk.mul(line).add(invertedLine).oneMinus()).add(invertedLine)) satisfies StepFunction<
  typeof outline
>;
