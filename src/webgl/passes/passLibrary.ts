import input from "../../../shaders/input.glsl?raw";
import pass from "../../../shaders/pass.glsl?raw";
import { blurConstants } from "../../core/passes/blur.js";
import { inputLayout } from "../../core/passes/PassState.js";
import { maxHalfFloat } from "../../core/srgb.js";
import { greyLibrary, highPrecision, lines, macros, uniformBlock } from "../glsl.js";
import { lookLibrary } from "../lookLibrary.js";

/** All that a stage of a pass may call. */
export function passLibrary(): string {
  return lines(
    highPrecision,
    greyLibrary(),
    lookLibrary(),
    macros({ ...blurConstants, maxHalfFloat }),
    uniformBlock("Input", inputLayout),
    input,
    pass,
  );
}
