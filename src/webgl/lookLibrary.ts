import look from "../../shaders/look.glsl?raw";
import wear from "../../shaders/wear.glsl?raw";
import { rec601 } from "../core/formulas/formulas.js";
import { lookConstants, shaderTiers } from "../core/look/constants.js";
import { lookLayout } from "../core/look/Look.js";
import { lines, macros, uniformBlock } from "./glsl.js";

/** The look function and its parameters. It follows `greyLibrary`. */
export function lookLibrary(): string {
  return lines(
    macros({ ...shaderTiers, ...lookConstants }),
    `#define NOIR_REC601 vec3(${rec601.join()})`,
    uniformBlock("Look", lookLayout),
    wear,
    look,
  );
}
