import { dot, exp, float, If, max, min, texture, vec2, vec3, vec4 } from "three/tsl";
import type { Node, Texture, TextureNode } from "three/webgpu";
import { shaderTiers } from "../../core/look/constants.js";
import { noiseSize } from "../../core/look/grain.js";
import { blurConstants } from "../../core/passes/blur.js";
import type { PassState } from "../../core/passes/PassState.js";
import { blend, brightest, column, greyOf, levelToLinear, safeAlpha, sRGBToLinear } from "../nodes/grey.js";
import {
  applyLook,
  grainCoordinate,
  type LookStruct,
  localLight,
  midtones,
  monochrome,
} from "../nodes/look.js";
import type { Float, Vec2, Vec4 } from "../nodes/uniforms.js";
import { colorOf, type PassUniforms, passUniforms, readTexel, selectView, upwardUV } from "./input.js";

// The twin of shaders/pass.glsl, which explains it.

export interface PassTextures {
  noise: Texture;
  /** Its first row is the frame's lowest. */
  blurred: TextureNode;
}

function locate(look: LookStruct, uv: Vec2, noiseTexture: Texture): { position: Vec2; noise: Float } {
  const position = uv.mul(look.toFrame.xy).add(look.toFrame.zw).toVar();
  const noise = texture(noiseTexture, grainCoordinate(look, position).div(noiseSize), 0).x.sub(0.5);
  return { position, noise: noise.toVar() };
}

function surroundingsOf(
  { look, source }: PassUniforms,
  uv: Vec2,
  grey: Float,
  white: Float,
  cells: TextureNode,
): Vec2 {
  const { edgeVariance, narrowGlow, wideGlow } = blurConstants;
  const inside = min(max(uv, source.innerBounds.xy), source.innerBounds.zw);
  const blurred = cells.sample(inside.mul(source.toCells)).level(float(0)).toVar();
  const edge = blurred.y.sub(blurred.x.mul(blurred.x)).div(edgeVariance).toVar();
  const detail = grey.sub(0.5).sub(blurred.x).div(edge.mul(edge).add(1));
  const halo = exp(dot(blurred.zw, vec2(-narrowGlow, -wideGlow)).mul(look.glow)).oneMinus();
  return vec2(look.structure.mul(4).mul(detail).mul(midtones(grey)), halo.mul(white)).toVar();
}

/** Linear and premultiplied, in and out. Call it inside an `Fn`. */
export function passColor(input: Node, state: PassState, textures: PassTextures): Vec4 {
  const uniforms = passUniforms(state);
  const texel = readTexel(input);
  const color = colorOf(texel);
  const uv = upwardUV().toVar();
  const white = float(texel.w.greaterThan(0)).toVar();
  const isBlurred = (): Node<"bool"> => uniforms.source.isBlurred.greaterThan(0);
  const result = vec3(0).toVar();

  If(uniforms.look.tier.lessThanEqual(shaderTiers.blurred), () => {
    const { look, formula } = uniforms;
    const grey = dot(color, column(formula, 0).xyz).toVar();
    If(look.tier.greaterThan(shaderTiers.plain), () => {
      const { position, noise } = locate(look, uv, textures.noise);
      If(
        isBlurred(),
        () => void grey.assign(localLight(grey, surroundingsOf(uniforms, uv, grey, white, textures.blurred))),
      );
      grey.assign(max(monochrome(look, grey, position, noise), 0));
    });
    result.assign(vec3(levelToLinear(grey)));
  }).Else(() => {
    const view = selectView(uniforms, state, uv);
    const pixel = { ...locate(view.look, uv, textures.noise), surroundings: vec2(0).toVar(), white };
    If(isBlurred(), () => {
      pixel.surroundings.assign(
        surroundingsOf(view, uv, greyOf(color, view.formula).toVar(), white, textures.blurred),
      );
    });
    result.assign(applyLook(view.look, view.formula, color, pixel));
    If(texel.w.lessThan(1), () => void result.assign(min(result, max(brightest(color), 1))));
    result.assign(sRGBToLinear(blend(color, result, view.look.intensity)));
  });
  return vec4(result.mul(safeAlpha(texel.w)), texel.w);
}
