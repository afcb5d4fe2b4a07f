import { dot, If, max, min, pow, vec3, vec4 } from "three/tsl";
import { oklabCones, oklabLightness } from "../../core/formulas/formulas.js";
import type { oklab } from "../../core/steps/formula.js";
import type { StepFunction } from "../nodes/look.js";
import { ceiling, toLinear, toneToSRGB } from "../nodes/pixel.js";

export default ((tone, { color }, { fraction }) => {
  If(fraction.notEqual(0), () => {
    const light = toLinear(color).toVar();
    const [long, medium, short] = oklabCones.map((cone) => pow(dot(light, vec3(...cone)), 1 / 3));
    const lightness = dot(vec3(long, medium, short), vec3(...oklabLightness)).toVar();
    const grey = toneToSRGB(vec4(max(lightness.mul(lightness).mul(lightness), 0)));
    tone.addAssign(min(grey, ceiling(color)).mul(fraction));
  });
  return tone;
}) satisfies StepFunction<typeof oklab>;
