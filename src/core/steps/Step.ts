import type { Texture } from "three";
import type { Formula } from "../formulas/formulas.js";
import { Frame } from "../look/Frame.js";
import type { OptionTable } from "../options/validators.js";
import { checkOptions } from "../options/withOptions.js";
import { UniformLayout, type UniformValues } from "../UniformLayout.js";

type WithFormula<Properties> = Properties & { readonly formula: Formula };

interface StepDefinition<Properties, Uniforms extends UniformValues> {
  /** Also that of its two functions' files: shaders/steps/name.glsl and src/webgpu/steps/name.ts. */
  name: string;
  options: OptionTable<Properties>;
  /** Whether a look needs the step in its shader. */
  isUsed(look: WithFormula<Properties>): boolean;
  /**
   * The parameters of its function, in order. At the options' defaults they must make it change nothing, since a
   * shader may hold a step for another look's sake.
   */
  uniforms(look: WithFormula<Properties>, frame: Frame): Uniforms;
  /** The most that it stretches a difference between two colours, if that is more than 1. */
  gain?(look: WithFormula<Properties>): number;
  /** Figures that both functions use. In GLSL, `toeEnd` is written `NOIR_TOE_END`. */
  constants?: Record<string, number | readonly number[]>;
  /** Makes the texture that its function takes last. */
  createTexture?(): Texture;
  /** What it reads beyond its own pixel. Only a pass has that. */
  needs?: "blur" | "depth";
  /** Whether it reads the pixel's surface, on a handle. */
  followsSurface?: true;
}

/** One step of the look. Its function takes and gives a tone: an sRGB colour, with that colour's grey in `a`. */
export interface Step<Properties = object, Uniforms extends UniformValues = UniformValues>
  extends StepDefinition<Properties, Uniforms> {
  /** Its defaults are the uniforms of a look that does not use the step. */
  layout: UniformLayout<Uniforms>;
}

/** `Properties` are the step's options, which a handle and a pass then have. */
export function defineStep<Properties, Uniforms extends UniformValues, const Constants>(
  definition: StepDefinition<Properties, Uniforms> & { constants?: Constants },
): Step<Properties, Uniforms> & { constants: Constants } {
  const defaults = { ...checkOptions<Properties>(definition.options), formula: "rec601" as const };
  return { ...definition, layout: new UniformLayout(definition.uniforms(defaults, new Frame())) } as never;
}
