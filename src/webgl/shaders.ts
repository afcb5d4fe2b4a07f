import effectStage from "../../shaders/effect.frag?raw";
import film from "../../shaders/film.glsl?raw";
import formulas from "../../shaders/formulas.glsl?raw";
import input from "../../shaders/input.glsl?raw";
import look from "../../shaders/look.glsl?raw";
import materialFragment from "../../shaders/material.frag?raw";
import materialShared from "../../shaders/material.glsl?raw";
import materialVertex from "../../shaders/material.vert?raw";
import objectFragment from "../../shaders/object.frag?raw";
import objectVertex from "../../shaders/object.vert?raw";
import screenFragment from "../../shaders/screen.frag?raw";
import screenVertex from "../../shaders/screen.vert?raw";
import transfer from "../../shaders/srgb.glsl?raw";
import { instanceRow } from "../core/fades/InstanceIntensities.js";
import { methods, oklabCones } from "../core/formulas/formulas.js";
import { lookConstants, paths } from "../core/look/Look.js";
import { hdrCeiling, srgb } from "../core/srgb.js";
import { lambertShader } from "./internals/lambert.js";

// Everything here is a function, so that a bundler keeps only the text that a program uses.

export interface ShaderText {
  vertexShader: string;
  fragmentShader: string;
}

const lines = (...parts: string[]): string => `${parts.join("\n")}\n`;

/** Hands core's figures to GLSL: `{ toeEnd: 0.04 }` becomes the float macro `NOIR_TOE_END`. */
function macros(figures: Record<string, number>): string {
  return Object.entries(figures)
    .map(([name, value]) => `#define NOIR_${name.replace(/[A-Z]/g, "_$&").toUpperCase()} float(${value})`)
    .join("\n");
}

function greyLibrary(): string {
  const cones = `#define NOIR_OKLAB_CONES mat3(${oklabCones.flat().join()})`;
  return lines(macros({ ...srgb, ...methods }), cones, transfer, formulas);
}

/** For shaders that may get the library twice, as a GreyscaleMaterial does under `applyGreyscale`. */
function greyLibraryOnce(): string {
  return lines("#ifndef NOIR_GAMMA", greyLibrary(), "#endif");
}

function lookLibrary(): string {
  return lines(greyLibrary(), macros({ ...paths, ...lookConstants, hdrCeiling }), input, film, look);
}

export function materialShader(lights: boolean): ShaderText {
  const { vertexShader, fragmentShader } = lights
    ? lambertShader("linearTexel", "fadeLight")
    : { vertexShader: materialVertex, fragmentShader: materialFragment };
  return { vertexShader, fragmentShader: lines(greyLibraryOnce(), materialShared, fragmentShader) };
}

export function screenShader(): ShaderText {
  const precision = "precision highp float;\nprecision highp int;\nprecision highp sampler2D;";
  return { vertexShader: screenVertex, fragmentShader: lines(precision, lookLibrary(), screenFragment) };
}

export function effectShader(): string {
  return lines(lookLibrary(), effectStage);
}

/** Renaming `main` by a macro needs no parsing, and puts our stage after all that the shader does. */
function followMain(source: string, ...stage: string[]): string {
  return lines("#define main noirUserMain", source, "#undef main", ...stage);
}

/** `output` names the colour output. `instance` is an expression for the instance's index, if there is one. */
export function greyedShader(shader: ShaderText, output: string, instance?: string): ShaderText {
  return {
    vertexShader: instance
      ? followMain(
          shader.vertexShader,
          macros({ instanceRow }),
          `#define NOIR_INSTANCE ${instance}`,
          objectVertex,
        )
      : shader.vertexShader,
    fragmentShader: followMain(
      shader.fragmentShader,
      "precision highp float;",
      `#define NOIR_OUTPUT ${output}`,
      instance ? "#define NOIR_PER_INSTANCE" : "",
      greyLibraryOnce(),
      objectFragment,
    ),
  };
}
