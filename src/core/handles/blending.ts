import {
  AdditiveBlending,
  CustomBlending,
  DstColorFactor,
  type Material,
  MaxEquation,
  MinEquation,
  MultiplyBlending,
  OneFactor,
  OneMinusSrcColorFactor,
  SrcColorFactor,
  SubtractiveBlending,
} from "three";

/** The level at which a layer leaves the frame as it was. The look must keep that level, or the layer would show. */
export const neutralLevels = { none: -1, black: 0, white: 1 } as const;

export function neutralLevelOf(material: Material): number {
  const { blending } = material;
  if (blending === AdditiveBlending || blending === SubtractiveBlending) return neutralLevels.black;
  if (blending === MultiplyBlending) return neutralLevels.white;
  if (blending !== CustomBlending) return neutralLevels.none;

  const { blendEquation, blendSrc, blendDst } = material;
  if (blendEquation === MaxEquation) return neutralLevels.black;
  if (blendEquation === MinEquation) return neutralLevels.white;
  if (blendDst === OneFactor || blendDst === OneMinusSrcColorFactor) {
    return neutralLevels.black;
  }
  return blendSrc === DstColorFactor || blendDst === SrcColorFactor
    ? neutralLevels.white
    : neutralLevels.none;
}
