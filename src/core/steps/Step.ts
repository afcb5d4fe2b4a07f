import type { Texture, Vector2Like } from "three";
import type { Formula } from "../formulas/formulas.js";
import type { Frame } from "../look/Frame.js";
import type { OptionTable } from "../options/validators.js";
import { checkOptions } from "../options/withOptions.js";
import { UniformLayout, type UniformValues } from "../UniformLayout.js";

type WithFormula<Properties> = Properties & { readonly formula: Formula };

/** What a step's uniforms may depend on, apart from the options. */
export type FrameMetrics = Pick<Frame, "scale" | "filmFrame"> & { size: Vector2Like };

/** A stand-in for where there is no frame, as for a step's defaults. */
export const noFrame: FrameMetrics = { size: { x: 1, y: 1 }, scale: 0, filmFrame: 0 };

/** A user's texture, or the function that creates one of the library's. Each renderer calls that function once. */
export type TextureSource = Texture | (() => Texture);

interface StepDefinition<Properties, Uniforms extends UniformValues> {
  /**
   * The name, which must match the files of the step's two functions: shaders/steps/name.glsl and
   * src/webgpu/steps/name.ts.
   */
  name: string;
  options: OptionTable<Properties>;
  /** Tells whether a look needs this step in its shader. */
  isUsed(look: WithFormula<Properties>): boolean;
  /**
   * Returns the parameters of the step's function, in order. With default options they must leave the tone unchanged,
   * since a shader may include a step that only another look uses.
   */
  uniforms(look: WithFormula<Properties>, frame: FrameMetrics): Uniforms;
  /**
   * Returns the largest factor by which the step magnifies a difference between two colours. Without it, a steep step
   * can band.
   */
  gain?(look: WithFormula<Properties>): number;
  /** Constants for both functions. In GLSL, `toeEnd` is written `NOIR_TOE_END`. */
  constants?: Record<string, number | readonly number[]>;
  /**
   * Returns the texture that the step's function receives as its last parameter: the user's, or a function that creates
   * one.
   */
  texture?(look: WithFormula<Properties>): TextureSource;
  /** The part of a pass whose result the step reads. Only passes have parts, so handles skip the step. */
  needs?: "blur" | "outlines";
  /** Whether the step reads `pixel.surface`, which only handles provide. */
  followsSurface?: true;
}

/**
 * One step of the look. Its function takes and returns a tone: an sRGB colour in `rgb`, with that colour's grey in `a`.
 */
export interface Step<Properties = object, Uniforms extends UniformValues = UniformValues>
  extends StepDefinition<Properties, Uniforms> {
  /** The layout of the step's uniforms. Its defaults are the neutral values. */
  layout: UniformLayout<Uniforms>;
}

/** Defines a step. `Properties` declares its options, which become properties of every handle and pass. */
export function defineStep<Properties, Uniforms extends UniformValues, const Constants>(
  definition: StepDefinition<Properties, Uniforms> & { constants?: Constants },
): Step<Properties, Uniforms> & { constants: Constants } {
  const defaults = { ...checkOptions<Properties>(definition.options), formula: "rec601" as const };
  return { ...definition, layout: new UniformLayout(definition.uniforms(defaults, noFrame)) } as never;
}
