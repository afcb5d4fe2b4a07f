import { type Color, Vector2, Vector4 } from "three";
import { PackedFormula } from "../formulas/PackedFormula.js";
import { withOptions } from "../options/withOptions.js";
import { UniformBlock, UniformLayout, type UniformValue } from "../UniformBlock.js";
import { shaderTiers } from "./constants.js";
import { Frame } from "./Frame.js";
import { grainAxes, grainOffset } from "./grain.js";
import type { LookProperties } from "./options.js";
import { type LookOption, lookOptions, type OptionUniforms } from "./optionTable.js";
import { updateWear, wearUniforms } from "./wear.js";

/** The uniforms that follow the frame and the clock. `Frame` and grain.ts explain them. */
const frameUniforms = {
  tier: 0,
  isDotProduct: 0,
  toFrame: /* @__PURE__ */ new Vector4(),
  frameSize: /* @__PURE__ */ new Vector2(),
  grainAxes: /* @__PURE__ */ new Vector4(),
  grainOffset: /* @__PURE__ */ new Vector2(),
};

export type LookUniforms = OptionUniforms & typeof frameUniforms & typeof wearUniforms;

interface OptionUniform {
  option: keyof LookProperties;
  name: keyof OptionUniforms;
  tier: number;
  read(look: LookProperties): UniformValue;
  default: UniformValue;
}

const DefaultOptions = /* @__PURE__ */ withOptions<LookProperties>(lookOptions);

function listOptionUniforms(): OptionUniform[] {
  const defaults = new DefaultOptions();
  return (Object.entries(lookOptions) as [keyof LookProperties, LookOption][]).flatMap(([option, row]) => {
    const uniforms = row.uniforms ?? { [option]: (look: LookProperties) => look[option] as number };
    const tier = shaderTiers[row.tier ?? "plain"];
    return Object.entries(uniforms).map(([name, read]) => ({
      option,
      name: name as keyof OptionUniforms,
      tier,
      read,
      default: read(defaults),
    }));
  });
}

export const optionUniforms = /* @__PURE__ */ listOptionUniforms();

function createLayout(): UniformLayout<LookUniforms> {
  const defaults = Object.fromEntries(optionUniforms.map((uniform) => [uniform.name, uniform.default]));
  return new UniformLayout({ ...frameUniforms, ...(defaults as OptionUniforms), ...wearUniforms });
}

/** The parameters of the look function: the struct `NoirLook` in GLSL. */
export const lookLayout = /* @__PURE__ */ createLayout();

const isSame = (a: UniformValue, b: UniformValue): boolean =>
  typeof a === "number" ? a === b : a.equals(b as Vector4);
const addColor = (sum: number, color: Color | null): number =>
  color ? 1.1 * sum + color.r + Math.E * color.g + Math.PI * color.b : sum;

/** Turns the options of a handle or a pass into the parameters of the look function. */
export class Look {
  readonly uniforms = new UniformBlock(lookLayout);
  /** Set it when an option has been assigned. */
  needsUpdate = true;
  tier: number = shaderTiers.plain;
  private optionsTier: number = shaderTiers.plain;
  private checksum = 0;

  /** The `ignored` options stay at their defaults. */
  constructor(
    private readonly options: LookProperties,
    private readonly ignored: readonly string[] = [],
  ) {}

  /** Whether the last update found nothing to do beyond the formula. */
  get isNeutral(): boolean {
    return this.optionsTier === shaderTiers.plain;
  }

  /** Call it once for each view. `needsWholeShader` rules out the fast paths. */
  update(frame: Frame, filmFrame: number, formula: PackedFormula, needsWholeShader = false): void {
    const { options, uniforms } = this;
    const checksum = this.sumEditableOptions();
    if (this.needsUpdate || checksum !== this.checksum) this.readOptions();
    this.checksum = checksum;

    const formulaTier = formula.isDotProduct ? shaderTiers.plain : shaderTiers.toned;
    this.tier = needsWholeShader ? shaderTiers.whole : Math.max(this.optionsTier, formulaTier);
    uniforms.set("tier", this.tier);
    uniforms.set("isDotProduct", Number(formula.isDotProduct));
    uniforms.set("toFrame", frame.toFrame);
    uniforms.set("frameSize", frame.size);
    uniforms.set("grainAxes", grainAxes(frame.size, options.grainSize, frameUniforms.grainAxes));
    uniforms.set("grainOffset", grainOffset(options.seed ?? filmFrame, frameUniforms.grainOffset));
    if (this.tier === shaderTiers.whole) updateWear(uniforms, options.seed ?? filmFrame, options.scratches);
  }

  /** Colours and vectors may be edited in place, unseen by any setter. This number then changes. */
  private sumEditableOptions(): number {
    const { keepColor, keepColors, vignetteColor, vignetteCenter, shadowTint, highlightTint } = this.options;
    let sum = keepColors.reduce(addColor, vignetteCenter.x + Math.SQRT2 * vignetteCenter.y);
    sum = addColor(addColor(sum, keepColor), vignetteColor);
    return addColor(addColor(sum, shadowTint), highlightTint);
  }

  private readOptions(): void {
    this.optionsTier = shaderTiers.plain;
    for (const uniform of optionUniforms) {
      const value = this.ignored.includes(uniform.option) ? uniform.default : uniform.read(this.options);
      this.uniforms.set(uniform.name, value);
      if (!isSame(value, uniform.default)) this.optionsTier = Math.max(this.optionsTier, uniform.tier);
    }
    this.needsUpdate = false;
  }
}

/** A look that does nothing beyond the formula. */
export function createNeutralLook(): Look {
  const look = new Look(new DefaultOptions());
  look.update(new Frame(), 0, new PackedFormula());
  return look;
}
