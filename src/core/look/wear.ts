import { Vector2, Vector4 } from "three";
import { scramble } from "../random.js";
import type { UniformBlock } from "../UniformBlock.js";
import { hashFilmFrame } from "./grain.js";

/** What chance does to one frame of a worn print. */
export const wearUniforms = {
  /** The lamp's swing at `flicker: 1`, as a factor on `level * (1 - level)`. */
  lampSwing: 0,
  /** Two whole numbers that place the dust. */
  dustSeed: /* @__PURE__ */ new Vector2(),
  /** Four scratches: where each lies, from -1 to 1, and how light it is, or how dark if negative. */
  scratchPositions: /* @__PURE__ */ new Vector4(),
  scratchStrengths: /* @__PURE__ */ new Vector4(),
};

/** From one extreme to the other, this moves the luminance by at most 0.06. WCAG counts 0.1 as a flash. */
const maxLampSwing = 0.1;
/** How many film frames each scratch lasts. They differ, so that the scratches never change together. */
const scratchLifetimes = [31, 17, 11, 7];
const scratchWander = 0.006;

/** From 0 to 1. Each `stream` is unrelated to the others. */
const chance = (filmFrame: number, stream: number): number =>
  scramble(hashFilmFrame(filmFrame) + stream) / 2 ** 32;

export function updateWear(
  block: Pick<UniformBlock<typeof wearUniforms>, "set">,
  filmFrame: number,
  scratches: number,
): void {
  const { dustSeed, scratchPositions, scratchStrengths } = wearUniforms;
  block.set("lampSwing", maxLampSwing * (2 * chance(filmFrame, 1) - 1));
  block.set("dustSeed", dustSeed.set(chance(filmFrame, 2), chance(filmFrame, 3)).multiplyScalar(500).floor());

  for (let i = 0; i < scratchLifetimes.length; i++) {
    const life = Math.floor(filmFrame / scratchLifetimes[i]);
    const wander = scratchWander * chance(filmFrame, 10 + i);
    scratchPositions.setComponent(i, 1.8 * chance(life, 20 + i) - 0.9 + wander);
    // The first scratch is always there. The others need more wear, and luck.
    const presence = Math.min(1, Math.max(0, 2 * scratches - 0.6 * i * chance(life, 30 + i)));
    const sign = chance(life, 40 + i) < 0.7 ? 1 : -1;
    scratchStrengths.setComponent(i, sign * presence * (0.25 + 0.35 * chance(filmFrame, 50 + i)));
  }
  block.set("scratchPositions", scratchPositions);
  block.set("scratchStrengths", scratchStrengths);
}
