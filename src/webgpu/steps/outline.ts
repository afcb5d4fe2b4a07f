import type { outline } from "../../core/steps/outline.js";
import type { Twin } from "../nodes/look.js";

export default ((tone, { edge }, { amount }) => tone.mul(amount.mul(edge).oneMinus())) satisfies Twin<
  typeof outline
>;
