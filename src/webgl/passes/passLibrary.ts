import input from "../../../shaders/input.glsl?raw";
import pass from "../../../shaders/pass.glsl?raw";
import { shaderTiers } from "../../core/look/constants.js";
import { noiseSize } from "../../core/look/grain.js";
import { optionUniforms } from "../../core/look/Look.js";
import { blurConstants } from "../../core/passes/blur.js";
import { inputLayout } from "../../core/passes/PassState.js";
import { maxHalfFloat } from "../../core/srgb.js";
import { greyLibrary, highPrecision, lines, literal, macros, uniformBlock } from "../glsl.js";
import { lookLibrary } from "../lookLibrary.js";

/** `noirAsToned` turns the uniforms that the tier `toned` leaves at their defaults into constants, which cost nothing. */
function asToned(): string {
  const constants = optionUniforms
    .filter(({ tier }) => tier > shaderTiers.toned)
    .map(({ name, default: value }) => `look.${name} = ${literal(value)};`);
  return lines("NoirLook noirAsToned(NoirLook look) {", ...constants, "return look;", "}");
}

/** All that a stage of a pass may call. */
export function passLibrary(): string {
  return lines(
    highPrecision,
    greyLibrary(),
    lookLibrary(),
    macros({ ...blurConstants, maxHalfFloat, noiseSize }),
    uniformBlock("Input", inputLayout),
    asToned(),
    input,
    pass,
  );
}
