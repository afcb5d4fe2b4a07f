import type { ToneMapping } from "three";
import { ColorManagement, Matrix3, NoToneMapping, SRGBTransfer, Vector3 } from "three";
import { Recipe } from "./Recipe.js";
import { linearToSRGB, sRGBToLinear } from "./srgb.js";

const rowsOf = ({ elements: e }: Matrix3): number[] =>
  [0, 1, 2].flatMap((row) => [e[row], e[row + 3], e[row + 6], 0]);

const encodings = new Map<string, Encoding>();

/** Describes how the values in a buffer convert to the sRGB colour on the display, which is what a look acts on. */
export class Encoding {
  /** The encoding of a buffer whose values go to the display unchanged. */
  static readonly display = new Encoding(false);
  /** Includes `"linear"` if the values need the sRGB curve, and `"primaries"` if they need a gamut conversion. */
  readonly recipe: Recipe;
  /** Three rows of the matrix to the display's primaries, followed by three rows of its inverse. */
  readonly uniforms: Float32Array;
  private readonly toScreen: Matrix3;
  private readonly toBuffer: Matrix3;

  private constructor(
    readonly isLinear: boolean,
    toScreen?: Matrix3,
    /** The tone mapping that the renderer applies to the buffer. Only the TSL shaders apply and undo it. */
    readonly toneMapping: ToneMapping = NoToneMapping,
  ) {
    const parts = [
      isLinear && "linear",
      toScreen && "primaries",
      toneMapping !== NoToneMapping && toneMapping,
    ] as const;
    this.recipe = Recipe.of(parts.filter((part) => part !== false && part !== undefined));
    this.toScreen = toScreen ?? new Matrix3();
    this.toBuffer = this.toScreen.clone().invert();
    this.uniforms = Float32Array.from([this.toScreen, this.toBuffer].flatMap(rowsOf));
  }

  /** Returns the encoding of values in the working colour space, for a renderer with this output colour space. */
  static working(output: string, toneMapping: ToneMapping = NoToneMapping): Encoding {
    const { spaces, workingColorSpace: working } = ColorManagement;
    const key = `${working} ${output} ${toneMapping}`;
    if (!encodings.has(key)) {
      const isSameGamut = `${spaces[working].primaries}` === `${spaces[output].primaries}`;
      const toScreen = isSameGamut
        ? undefined
        : spaces[output].fromXYZ.clone().multiply(spaces[working].toXYZ);
      encodings.set(key, new Encoding(spaces[output].transfer === SRGBTransfer, toScreen, toneMapping));
    }
    return encodings.get(key) as Encoding;
  }

  toDisplay(values: number[], maxValue: number): number[] {
    const light = new Vector3()
      .fromArray(values)
      .applyMatrix3(this.toScreen)
      .clampScalar(0, maxValue)
      .toArray();
    return this.isLinear ? light.map(linearToSRGB) : light;
  }

  fromDisplay(color: number[]): number[] {
    return new Vector3()
      .fromArray(this.isLinear ? color.map(sRGBToLinear) : color)
      .applyMatrix3(this.toBuffer)
      .toArray();
  }
}
