import { floor, min } from "three/tsl";
import type { shades } from "../../core/steps/shades.js";
import type { Twin } from "../nodes/look.js";
import { inShades } from "../nodes/shades.js";

export default ((tone, _pixel, { gaps }) =>
  inShades(tone, gaps, () => floor(min(tone.xyz, 1).mul(gaps).add(0.5)).div(gaps))) satisfies Twin<
  typeof shades
>;
