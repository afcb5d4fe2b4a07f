import {
  CustomBlending,
  type Material,
  MultiplyBlending,
  NoBlending,
  NormalBlending,
  SrcAlphaFactor,
  SubtractiveBlending,
} from "three";
import { neutralLevelOf } from "../handles/blending.js";
import { roleOf, sourceOf } from "../internals/standIns.js";
import type { GBufferRender } from "../outlines/gBufferRender.js";
import { UniformLayout } from "../UniformLayout.js";

// A fade is one minus an opacity: 0 for a solid pixel, and 1 for an invisible one.

/** A smaller fade counts as none. Interpolation leaves a 0 slightly off. */
export const minFade = 1 / 1024;
/** Outlines take a ghost with a greater fade for a faint one. */
export const faintFade = 0.5;

type Range = readonly [above: number, upTo: number];

/** The fades of the pixels that each kind of draw keeps. It discards the others. */
const ranges = {
  solid: [-1, minFade],
  ghost: [minFade, 1 - minFade],
  visible: [-1, 1 - minFade],
  solids: [-1, faintFade],
  ghosts: [faintFade, 2],
} satisfies Record<string, Range>;

/** Tells whether three blends a material with what is behind it. */
export const isBlended = ({ transparent, blending }: Material): boolean =>
  transparent || (blending !== NormalBlending && blending !== NoBlending);

/** Tells whether a material's blending applies its alpha to its colour. If not, a fade must change the colour itself. */
function blendsByAlpha({ premultipliedAlpha, blending, blendSrc }: Material): boolean {
  if (premultipliedAlpha) return false;
  return blending === CustomBlending
    ? blendSrc === SrcAlphaFactor
    : blending !== SubtractiveBlending && blending !== MultiplyBlending;
}

/** How one draw applies the fade. */
export const fadeLayout = new UniformLayout({
  /** Pixels whose fade is not above x and up to y are discarded. */
  range: [-1, 2] as Range,
  /** Whether the fade multiplies alpha, and whether it mixes the colour towards `neutral`: each 0 or 1. */
  ofAlpha: 0,
  ofColor: 0,
  /** The colour with which the material's blending leaves the frame unchanged. */
  neutral: 0,
  /** 1 for an opaque material that is drawn with blending. Its shader's alpha means nothing, and is taken as 1. */
  isOpaque: 0,
});

/** Writes the values of `fadeLayout` for a draw with a material or its stand-in. `subject` is that of a render for outlines. */
export function packFade(
  drawn: Material,
  subject: GBufferRender["subject"] | undefined,
  uniforms: Float32Array,
): void {
  const material = sourceOf(drawn);
  const role = roleOf(drawn);
  const isFaded = role === "faded" || role === "ghost color" || (!role && isBlended(material));
  const isLayer = role === "ghost depth" || role === "ghost color";
  fadeLayout.pack(
    {
      // An occluder or a mask writes no colour, and stays whole.
      range:
        material.colorWrite || subject
          ? ranges[subject ?? (isLayer ? "ghost" : isFaded ? "visible" : "solid")]
          : [-1, 2],
      ofAlpha: Number(isFaded),
      ofColor: Number(isFaded && !blendsByAlpha(material)),
      neutral: Number(neutralLevelOf(material) === "white" && !material.premultipliedAlpha),
      isOpaque: Number(isFaded && !isBlended(material)),
    },
    uniforms,
  );
}
