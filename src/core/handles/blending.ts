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

/** The level at which a blended layer leaves the frame as it was. The look must keep that level, or the layer would show. */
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
