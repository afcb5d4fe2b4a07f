import { clamp, float, mat3, max, min, pow, sqrt, step, toneMappingExposure, vec3 } from "three/tsl";
import type { ToneMapping } from "three/webgpu";
import {
  ACESFilmicToneMapping,
  AgXToneMapping,
  CineonToneMapping,
  LinearToneMapping,
  Matrix3,
  NeutralToneMapping,
  ReinhardToneMapping,
} from "three/webgpu";
import { maxHalfFloat } from "../../core/srgb.js";
import { brightest } from "./pixel.js";
import { sqrtEach } from "./typed.js";
import type { Float, Vec3 } from "./uniforms.js";

// `WebGPURenderer` tone maps the whole frame after every material has run, but a look is defined on the displayed colour.
// So a shader tone maps, applies the look, and writes the light that the renderer will map back to the result.
// The constants are those of three's tone mapping functions.

/** Most of the curves only approach 1. This value still rounds to 255. */
const nearlyWhite = 0.9965;

/** Multiplies by the inverse of a matrix, which is given row by row. */
function undo(rows: number[], color: Vec3): Vec3 {
  return mat3(new Matrix3().fromArray(rows).transpose().invert()).mul(color).toVar();
}

/** Returns the positive root of `a x² + b x - c`. */
function root(a: Vec3, b: Vec3, c: Vec3): Vec3 {
  const discriminant = b.mul(b).add(a.mul(c).mul(4));
  return sqrtEach(discriminant).sub(b).div(a.mul(2));
}

function cineon(color: Vec3): Vec3 {
  const y = pow(color, vec3(1 / 2.2)).toVar();
  return root(y.oneMinus().mul(6.2), y.mul(-1.7).add(0.5), y.mul(0.06)).add(0.004);
}

function aces(color: Vec3): Vec3 {
  const y = undo(
    [1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602],
    color,
  );
  const x = root(y.mul(-0.983729).add(1), y.mul(-0.432951).add(0.0245786), y.mul(0.238081).add(0.000090537));
  return undo([0.59719, 0.35458, 0.04823, 0.076, 0.90834, 0.01566, 0.0284, 0.13383, 0.83777], x).mul(0.6);
}

/** The coefficients of AgX's contrast curve, from the highest power down, and those of its derivative. */
const agxCurve = [15.5, -40.14, 31.96, -6.868, 0.4298, 0.1191, -0.00232];
const agxSlope = agxCurve.slice(0, -1).map((factor, i) => factor * (6 - i));
const polynomial = (factors: number[], x: Vec3): Vec3 =>
  factors.reduce((sum: Vec3, factor) => sum.mul(x).add(factor), vec3(0));

function agx(color: Vec3): Vec3 {
  const wide = undo([1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187], color);
  const outset = [
    1.127101, -0.110607, -0.016494, -0.14133, 1.157824, -0.016494, -0.14133, -0.110607, 1.251936,
  ];
  const y = undo(outset, pow(max(wide, 0), vec3(1 / 2.2)));
  // Newton's method, starting from the steepest point of the curve.
  const x = vec3(0.6).toVar();
  for (let i = 0; i < 5; i++)
    x.assign(x.sub(polynomial(agxCurve, x).sub(y).div(polynomial(agxSlope, x))).saturate());
  const inset = [0.856627, 0.095121, 0.048252, 0.137319, 0.761242, 0.101439, 0.111898, 0.076799, 0.811302];
  const light = undo(inset, pow(vec3(2), x.mul(16.5).sub(12.47393)));
  return undo([0.6274, 0.3293, 0.0433, 0.0691, 0.9195, 0.0113, 0.0164, 0.088, 0.8956], light);
}

/** This curve cannot output a colour that is both bright and saturated. Such a colour keeps its hue and is dimmed. */
function neutral(color: Vec3): Vec3 {
  const knee = 0.76;
  const range = 1 - knee;
  const desaturation = 0.15;
  const darkest = (values: Vec3): Float => min(values.x, min(values.y, values.z));
  const peak = max(brightest(color), 1e-6).toVar();
  const whiteness = darkest(color).div(peak).toVar();
  // The input's excess over the knee must give the peak, but may not desaturate more than the colour allows.
  const maxLoss = whiteness.div(max(whiteness.oneMinus(), 1e-4).mul(desaturation)).toVar();
  const maxExcess = maxLoss.add(sqrt(maxLoss.mul(maxLoss.add(4 * range)))).mul(0.5);
  const excess = min(max(peak.sub(knee), 0).mul(range).div(peak.oneMinus()), maxExcess).toVar();
  const inputPeak = min(peak, knee).add(excess);
  const addedWhite = excess.mul(excess).div(excess.add(range)).mul(desaturation).toVar();
  const light = max(color.div(peak).mul(addedWhite.add(1)).sub(addedWhite), 0)
    .mul(inputPeak)
    .toVar();
  const floor = darkest(light).toVar();
  return light.add(floor.lessThan(0.04).select(sqrt(floor.div(6.25)).sub(floor), float(0.04)));
}

const inverses: Partial<Record<ToneMapping, (color: Vec3) => Vec3>> = {
  [LinearToneMapping]: (color) => color,
  [ReinhardToneMapping]: (color) => color.div(color.oneMinus()),
  [CineonToneMapping]: cineon,
  [ACESFilmicToneMapping]: aces,
  [AgXToneMapping]: agx,
  [NeutralToneMapping]: neutral,
};

export const isInvertible = (mapping: ToneMapping): boolean => mapping in inverses;

/** Returns the light that a tone mapping turns into this linear colour. A custom mapping is not undone. */
export function undoToneMapping(mapping: ToneMapping, color: Vec3): Vec3 {
  const limited = clamp(color, 0, nearlyWhite).toVar();
  const light = inverses[mapping]?.(limited).div(max(toneMappingExposure as unknown as Float, 1e-6)) ?? color;
  // Some curves map a range of dark values to black. Black must become 0, or additive layers would add light.
  return min(light, maxHalfFloat).mul(step(1e-6, brightest(limited)));
}
