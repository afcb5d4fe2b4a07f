import type { Camera, Color, ColorRepresentation, Vector2, Vector2Like } from "three";
import type { Formula } from "../formulas/formulas.js";

/** The film look, for handles and passes alike, in the order in which its steps run. */
export interface LookOptions {
  /** How much colour survives the conversion, 0 to 1. Default 0. */
  saturation?: number;
  /** A colour whose hue stays, in light and in shadow. Default `null`. */
  keepColor?: ColorRepresentation | null;
  /** Up to four more colours whose hues stay. Default `[]`. */
  keepColors?: readonly ColorRepresentation[];
  /** How far from a kept hue a colour may lie on either side, 0 to 180 degrees. Default 25. */
  keepRange?: number;
  /** A colour with a lower HSV saturation is not kept, such as brick beside a red coat, 0 to 1. Default 0. */
  keepSaturation?: number;
  /** How much of the kept hues stays, 0 to 1. Default 1. */
  keepAmount?: number;
  /** Local contrast in the mid-tones, -1 to 1. For passes alone. Default 0. */
  structure?: number;
  /** How much the highlights bleed into what is around them, 0 to 1. For passes alone. Default 0. */
  glow?: number;
  /** How far the glow reaches, 0 to 4, in tenths of the frame's short side. Default 1. */
  glowSize?: number;
  /** In stops, -16 to 16. Default 0. */
  exposure?: number;
  /** The sRGB level that becomes black, 0 to 1. Default 0. */
  blackPoint?: number;
  /** The sRGB level that becomes white, 0 to 1. At or under `blackPoint` it makes a threshold. Default 1. */
  whitePoint?: number;
  /** An S-curve that leaves black, mid-grey and white unchanged, -1 to 1. Default 0. */
  contrast?: number;
  /** The sRGB level that black is raised to, for a matte print or a pale ghost, 0 to 1. Default 0. */
  lift?: number;
  /** How far the corners fade to `vignetteColor`, 0 to 1. Default 0. */
  vignette?: number;
  /** What the corners fade to. Default black. */
  vignetteColor?: ColorRepresentation;
  /** The vignette's size, 0 to 2 times the frame's. Small sizes close like an iris. Default 1. */
  vignetteSize?: number;
  /** The vignette's centre in the frame's UV, with (0, 0) at the bottom left. Default (0.5, 0.5). */
  vignetteCenter?: Vector2Like | readonly [number, number];
  /** The uneven light of an old projector, 0 to 1. It stays under WCAG's flash threshold. Default 0. */
  flicker?: number;
  /** Specks and hairs on the print, 0 to 1. Default 0. */
  dust?: number;
  /** Upright scratches on the print, 0 to 1. Default 0. */
  scratches?: number;
  /** Film grain, strongest in the mid-tones, 0 to 1. Default 0. */
  grain?: number;
  /** In pixels of a frame whose short side is 720, 0 to 32. Never under a pixel. Default 1. */
  grainSize?: number;
  /** Any number freezes the grain and the wear. `null` renews them 24 times a second. Default `null`. */
  seed?: number | null;
  /** A colour that tones the shadows. Default white, which is none. */
  shadowTint?: ColorRepresentation;
  /** A colour that tones the highlights. Default white, which is none. */
  highlightTint?: ColorRepresentation;
  /** At 1 the tints change the hue and leave the Rec. 601 grey as it was, 0 to 1. Default 0. */
  preserveLuminance?: number;
  /** From the original to the result, 0 to 1. Default 1. */
  intensity?: number;
}

/** The options of every full-scene pass. */
export interface NoirOptions extends LookOptions {
  /** How a colour becomes a grey. `"adaptive"` keeps fitting weights to the frame. Default `"rec601"`. */
  formula?: Formula | "adaptive";
}

export interface CameraOption {
  /** The scene's camera, for a vignette per eye or across tiles, if the composer names none. Default `null`. */
  camera?: Camera | null;
}

/** Each option as a live property. A mapped type cannot give a setter a wider type than its getter. */
export interface LookProperties extends LookOptions {
  get saturation(): number;
  set saturation(value: number | undefined);
  get keepColor(): Color | null;
  set keepColor(value: LookOptions["keepColor"]);
  get keepColors(): readonly Color[];
  set keepColors(value: LookOptions["keepColors"]);
  get keepRange(): number;
  set keepRange(value: number | undefined);
  get keepSaturation(): number;
  set keepSaturation(value: number | undefined);
  get keepAmount(): number;
  set keepAmount(value: number | undefined);
  get structure(): number;
  set structure(value: number | undefined);
  get glow(): number;
  set glow(value: number | undefined);
  get glowSize(): number;
  set glowSize(value: number | undefined);
  get exposure(): number;
  set exposure(value: number | undefined);
  get blackPoint(): number;
  set blackPoint(value: number | undefined);
  get whitePoint(): number;
  set whitePoint(value: number | undefined);
  get contrast(): number;
  set contrast(value: number | undefined);
  get lift(): number;
  set lift(value: number | undefined);
  get vignette(): number;
  set vignette(value: number | undefined);
  get vignetteColor(): Color;
  set vignetteColor(value: LookOptions["vignetteColor"]);
  get vignetteSize(): number;
  set vignetteSize(value: number | undefined);
  get vignetteCenter(): Vector2;
  set vignetteCenter(value: LookOptions["vignetteCenter"]);
  get flicker(): number;
  set flicker(value: number | undefined);
  get dust(): number;
  set dust(value: number | undefined);
  get scratches(): number;
  set scratches(value: number | undefined);
  get grain(): number;
  set grain(value: number | undefined);
  get grainSize(): number;
  set grainSize(value: number | undefined);
  get seed(): number | null;
  set seed(value: LookOptions["seed"]);
  get shadowTint(): Color;
  set shadowTint(value: LookOptions["shadowTint"]);
  get highlightTint(): Color;
  set highlightTint(value: LookOptions["highlightTint"]);
  get preserveLuminance(): number;
  set preserveLuminance(value: number | undefined);
  get intensity(): number;
  set intensity(value: number | undefined);
}

export interface NoirProperties extends LookProperties {
  /** How a colour becomes a grey. `"adaptive"` keeps fitting weights to the frame. Default `"rec601"`. */
  get formula(): Formula | "adaptive";
  set formula(value: NoirOptions["formula"]);
}

export interface CameraProperty extends CameraOption {
  get camera(): Camera | null;
  set camera(value: CameraOption["camera"]);
}

/** A value for every option of the look, for a handle or a pass. */
export interface CompleteLook extends Required<LookOptions> {
  /** How a colour becomes a grey. */
  formula: Formula;
}
