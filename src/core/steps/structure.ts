import type { Input } from "../options/validators.js";
import { numberOption } from "../options/validators.js";
import { defineStep } from "./Step.js";

export interface StructureProperties {
  /** Raises or lowers local contrast in the mid-tones, -1 to 1. Passes only. Default 0. */
  get structure(): number;
  set structure(value: Input<number>);
}

export const structure = defineStep({
  name: "structure",
  options: { structure: numberOption(0, -1, 1) },
  needs: "blur",
  isUsed: (look: StructureProperties) => look.structure !== 0,
  // At -1 the detail is gone, and at 1 it is three times as strong.
  uniforms: (look) => ({ amount: look.structure * (look.structure > 0 ? 2 : 1) }),
  gain: (look) => 1 + 2 * look.structure,
  constants: {
    /**
     * The effect fades out where the local variance of the grey exceeds this, as it does across an edge. That prevents
     * halos.
     */
    edgeVariance: 0.004,
  },
});
