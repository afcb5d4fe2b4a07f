import type { outline } from "../../core/steps/outline.js";
import type { StepFunction } from "../nodes/look.js";

export default ((tone, { edge }, { amount }) => tone.mul(amount.mul(edge).oneMinus())) satisfies StepFunction<
  typeof outline
>;
