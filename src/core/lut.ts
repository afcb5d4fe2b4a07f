import { DataTexture, DataUtils, FloatType, MathUtils, RGBAFormat } from "three";
import type { NoirProperties } from "./look/options.js";
import { throwInvalid } from "./messages.js";
import { checkOptions } from "./options/withOptions.js";
import { dither } from "./steps/dither.js";
import { glow } from "./steps/glow.js";
import { grain } from "./steps/grain.js";
import { outline } from "./steps/outline.js";
import type { Step } from "./steps/Step.js";
import { structure } from "./steps/structure.js";
import { vignette } from "./steps/vignette.js";
import { wear } from "./steps/wear.js";

/** The options of `renderLUT`. */
export interface LUTOptions {
  /** The number of entries along each side of the cube, 2 to 65. Default 33. */
  size?: number;
}

/** Draws a texture of sRGB colours through a pass with a look, and returns the result as RGBA half floats in the same order. */
export type ConvertColors = (look: NoirProperties, colors: DataTexture) => Promise<Uint16Array>;

const maxSize = 65;
/** The colours are laid out in rows of this length, since the largest table would not fit a small GPU's texture otherwise. */
const rowLength = 1024;

/** The steps that need more than a pixel's colour. The options of `dither` are those of every pattern, and `shades`. */
const spatialSteps: readonly Step[] = [structure, glow, vignette, wear, grain, outline, dither];

/** Returns the table's inputs in the order of a `.cube` file, in which red changes fastest. */
function createInputs(size: number): DataTexture {
  const rowCount = Math.ceil(size ** 3 / rowLength);
  const data = new Float32Array(4 * rowLength * rowCount).fill(1);
  for (let index = 0; index < size ** 3; index++) {
    for (let channel = 0; channel < 3; channel++)
      data[4 * index + channel] = (Math.floor(index / size ** channel) % size) / (size - 1);
  }
  return Object.assign(new DataTexture(data, rowLength, rowCount, RGBAFormat, FloatType), {
    needsUpdate: true,
  });
}

export async function renderLUT(
  convert: ConvertColors,
  look: NoirProperties,
  options: LUTOptions,
): Promise<string> {
  if (Object(options) !== options) throwInvalid("options", options, "an object");
  const { size = 33 } = options;
  if (!Number.isInteger(size) || size < 2) throwInvalid("size", size, `a whole number from 2 to ${maxSize}`);
  if (size > maxSize)
    throw new RangeError(`three-noir: a LUT's size is at most ${maxSize}, but got ${size}.`);

  const colorLook = Object.assign({}, look, ...spatialSteps.map((step) => checkOptions({ ...step.options })));
  const inputs = createInputs(size);
  const outputs = await convert(colorLook, inputs).finally(() => inputs.dispose());

  // A half float has few enough values that each is worth formatting only once.
  const texts: string[] = [];
  const textAt = (index: number): string => {
    const bits = outputs[index];
    texts[bits] ??= MathUtils.clamp(DataUtils.fromHalfFloat(bits), 0, 1).toFixed(5);
    return texts[bits];
  };
  const rows = Array.from(
    { length: size ** 3 },
    (_, i) => `${textAt(4 * i)} ${textAt(4 * i + 1)} ${textAt(4 * i + 2)}\n`,
  );
  return `TITLE "three-noir"\nLUT_3D_SIZE ${size}\n${rows.join("")}`;
}
