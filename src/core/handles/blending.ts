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

/**
 * Returns the colour with which a blended material leaves the frame unchanged. The look must preserve that colour, or
 * the material's whole quad would show.
 */
export function neutralLevelOf(material: Material): "black" | "white" | undefined {
  const { blending } = material;
  if (blending === AdditiveBlending || blending === SubtractiveBlending) return "black";
  if (blending === MultiplyBlending) return "white";
  if (blending !== CustomBlending) return undefined;

  const { blendEquation, blendSrc, blendDst } = material;
  if (blendEquation === MaxEquation) return "black";
  if (blendEquation === MinEquation) return "white";
  if (blendDst === OneFactor || blendDst === OneMinusSrcColorFactor) {
    return "black";
  }
  return blendSrc === DstColorFactor || blendDst === SrcColorFactor ? "white" : undefined;
}
