import { clamp, dot, exp2, float, If, log2, max, min, smoothstep, vec2, vec3 } from "three/tsl";
import { lines } from "../../core/steps/lines.js";
import type { StepFunction } from "../nodes/look.js";
import { covered, framePixel, inShades, shadesAround } from "../nodes/patterns.js";
import type { Surface } from "../nodes/pixel.js";
import { sqrtEach } from "../nodes/typed.js";
import type { Float, Vec2, Vec3 } from "../nodes/uniforms.js";

const { crossing } = lines.constants;

const gapAt = (position: Float): Float => position.add(0.5).fract().sub(0.5).abs().toVar();

function stripe(gap: Float, sharpness: Float, width: Vec3): Vec3 {
  const pixels = width.mul(sharpness).toVar();
  return clamp(
    pixels.mul(0.5).sub(gap.mul(sharpness)).add(0.5),
    max(pixels.sub(sharpness).add(1), 0),
    min(pixels, 1),
  );
}

function cuts({ point, dx, dy }: Surface, normal: Vec3, spacing: Float, softness: Float, ink: Vec3): Vec3 {
  const gradient = vec2(dot(dx, normal), dot(dy, normal)).toVar();
  const octave = log2(max(dot(gradient, gradient).mul(spacing).mul(spacing), 1e-24))
    .mul(0.5)
    .add(0.35)
    .toVar();
  const progress = octave.ceil().sub(octave).toVar();
  const newFraction = smoothstep(0.25, 0.75, progress).mul(0.5).toVar();
  const gap = gapAt(dot(point, normal).mul(exp2(octave.ceil().negate())));
  const sharpness = exp2(progress.add(0.35)).mul(spacing).div(softness).toVar();
  return stripe(gap, sharpness, ink.mul(newFraction.oneMinus())).add(
    stripe(float(0.5).sub(gap), sharpness, ink.mul(newFraction)),
  );
}

export default ((tone, pixel, { intervals, spacing, softness, first, second, onFrame }) => {
  function lineSet(normal: Vec3, normalOnFrame: Vec2, paper: Vec3): Vec3 {
    const { surface } = pixel;
    const ink = paper.oneMinus().toVar();
    const drawOnFrame = (): void =>
      void ink.assign(
        stripe(gapAt(dot(framePixel(pixel), normalOnFrame).div(spacing)), spacing.div(softness), ink),
      );
    if (surface)
      If(surface.exists, () => void ink.assign(cuts(surface, normal, spacing, softness, ink))).Else(
        drawOnFrame,
      );
    else drawOnFrame();
    return ink.oneMinus();
  }

  return inShades(tone, intervals, () => {
    const shades = shadesAround(tone, intervals);
    const crossed = min(sqrtEach(shades.fraction.div(crossing)), 1).toVar();
    const paper = lineSet(first, onFrame.xy, max(shades.fraction, crossed.mul(crossing))).toVar();
    If(dot(crossed, vec3(1)).lessThan(3), () => void paper.mulAssign(lineSet(second, onFrame.zw, crossed)));
    return covered(shades, paper);
  });
}) satisfies StepFunction<typeof lines>;
