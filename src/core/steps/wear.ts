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
  /** Vertical scratches on the print, 0 to 1. Default 0. */
  get scratches(): number;
  set scratches(value: Input<number>);
}

/** The largest flicker. Peak to peak it changes the luminance by at most 0.06, and WCAG counts 0.1 as a flash. */
const maxFlicker = 0.1;
/** The fraction of the dust grid's cells that contain a speck at `dust: 1`. */
const maxDustDensity = 0.3;
/** How many film frames each scratch lasts. They differ, so that the scratches never change together. */
const scratchLifetimes = [31, 17, 11, 7];
const scratchWander = 0.006;

/** Returns a random number from 0 to 1 for a film frame. Each `stream` is independent of the others. */
const chance = (filmFrame: number, stream: number): number =>
  scramble(hashFilmFrame(filmFrame) + stream) / 2 ** 32;

/** Returns a scratch's x position, from -1 to 1, and its strength, which is negative for a dark scratch. */
function scratchAt(i: number, filmFrame: number, amount: number): { position: number; strength: number } {
  const life = Math.floor(filmFrame / scratchLifetimes[i]);
  // The first scratch is always present. The others appear at random, and more often as `amount` rises.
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
    /** The number of dust cells along the frame's short side. A cell contains at most one speck. */
    dustCells: 7,
    /** The fraction of the specks that are hairs. */
    hairFraction: 0.12,
    /** Half the width of a scratch, as a fraction of the frame's short side. */
    scratchWidth: 0.0016,
  },
});
