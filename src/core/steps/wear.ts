import { MathUtils } from "three";
import { hashFilmFrame, type SeedProperty, seedOption } from "../look/Frame.js";
import type { Input } from "../options/validators.js";
import { amountOption } from "../options/validators.js";
import { scramble } from "../random.js";
import { defineStep } from "./Step.js";

export interface WearProperties extends SeedProperty {
  /** The uneven light of an old projector, 0 to 1. It stays under WCAG's flash threshold. Default 0. */
  get flicker(): number;
  set flicker(value: Input<number>);
  /** Specks and hairs on the print, 0 to 1. Default 0. */
  get dust(): number;
  set dust(value: Input<number>);
  /** Upright scratches on the print, 0 to 1. Default 0. */
  get scratches(): number;
  set scratches(value: Input<number>);
}

/** From one extreme to the other, this moves the luminance by at most 0.06. WCAG counts 0.1 as a flash. */
const maxFlicker = 0.1;
/** The share of the dust's cells that hold a speck at `dust: 1`. */
const maxDustDensity = 0.3;
/** How many film frames each scratch lasts. They differ, so that the scratches never change together. */
const scratchLifetimes = [31, 17, 11, 7];
const scratchWander = 0.006;

/** From 0 to 1. Each `stream` is unrelated to the others. */
const chance = (filmFrame: number, stream: number): number =>
  scramble(hashFilmFrame(filmFrame) + stream) / 2 ** 32;

/** Where a scratch lies, from -1 to 1, and how light it is, or how dark if negative. */
function scratchAt(i: number, filmFrame: number, amount: number): { position: number; strength: number } {
  const life = Math.floor(filmFrame / scratchLifetimes[i]);
  // The first scratch is always there. The others need more wear, and luck.
  const presence = MathUtils.clamp(2 * amount - 0.6 * i * chance(life, 30 + i), 0, 1);
  const sign = chance(life, 40 + i) < 0.7 ? 1 : -1;
  return {
    position: 1.8 * chance(life, 20 + i) - 0.9 + scratchWander * chance(filmFrame, 10 + i),
    strength: sign * presence * (0.25 + 0.35 * chance(filmFrame, 50 + i)),
  };
}

export const wear = defineStep({
  name: "wear",
  options: { flicker: amountOption, dust: amountOption, scratches: amountOption, seed: seedOption },
  isUsed: (look: WearProperties) => look.flicker + look.dust + look.scratches > 0,
  uniforms(look, frame) {
    const filmFrame = look.seed ?? frame.filmFrame;
    const [a, b, c, d] = [0, 1, 2, 3].map((i) => scratchAt(i, filmFrame, look.scratches));
    return {
      positions: [a.position, b.position, c.position, d.position],
      strengths: [a.strength, b.strength, c.strength, d.strength],
      dustSeed: [Math.floor(500 * chance(filmFrame, 2)), Math.floor(500 * chance(filmFrame, 3))],
      dustDensity: look.dust * maxDustDensity,
      brightnessOffset: look.flicker * maxFlicker * (2 * chance(filmFrame, 1) - 1),
    } as const;
  },
  constants: {
    /** Dust lies one speck to a cell, with this many cells along the frame's short side. */
    dustCells: 7,
    /** The share of the specks that are hairs. */
    hairFraction: 0.12,
    /** Half the width of a scratch, over the frame's short side. */
    scratchWidth: 0.0016,
  },
});
