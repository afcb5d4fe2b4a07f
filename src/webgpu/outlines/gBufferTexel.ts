import {
  batchIndirectIndex,
  dFdx,
  dFdy,
  dot,
  Fn,
  float,
  instanceIndex,
  inverseSqrt,
  min,
  mix,
  modelNormalMatrix,
  normalLocal,
  output,
  screenCoordinate,
  uint,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import type { BatchedMesh, NodeBuilder, NodeMaterial } from "three/webgpu";
import { sourceOf } from "../../core/internals/standIns.js";
import { packPart } from "../../core/outlines/GBufferDraws.js";
import { gBufferRenderOf } from "../../core/outlines/gBufferRender.js";
import { outlineConstants, outlineLayout, partLayout } from "../../core/outlines/layouts.js";
import { clipPositionOf, fragmentDepth, refreshEveryDraw } from "../internals/builds.js";
import { varyingOf } from "../nodes/typed.js";
import type { Float, Vec3, Vec4 } from "../nodes/uniforms.js";
import { structUniform } from "../nodes/uniforms.js";
import { packPoint } from "./texels.js";

// The TSL version of gBuffer.vert and gBuffer.frag in shaders/outlines, which have the explanations.

const { solidAlpha, smoothing, codeCount, instanceStride } = outlineConstants;
/** A fog node mixes its colour into the output. Beside an output this bright, that colour is lost in rounding. */
const probeLight = 1e5;

const partUniforms = partLayout.pack({});

/** Returns the fraction of a surface's light that the scene's fog lets through. It works for any `fogNode`. */
function unfogged(builder: NodeBuilder): Float {
  const { fogNode } = builder as NodeBuilder & { fogNode: Vec4 | null };
  if (!fogNode || !(sourceOf(builder.material) as NodeMaterial).fog) return float(1);
  output.assign(vec4(vec3(probeLight), 1));
  return vec4(fogNode).y.div(probeLight).saturate().toVar();
}

function partNumber({ object }: NodeBuilder, first: Float, levels: Float): Float {
  const instance = (object as BatchedMesh).isBatchedMesh ? batchIndirectIndex : instanceIndex;
  const number = uint(first).add(uint(instance).mod(uint(codeCount)).mul(uint(instanceStride)));
  return varyingOf<Float>(float(number.mod(uint(float(codeCount).div(levels))))).round();
}

/** Returns what a material's shader writes to the G-buffer in place of its colour. */
export function gBufferTexel(color: Vec4, cutsOut: boolean): Vec4 {
  return Fn((builder: NodeBuilder) => {
    refreshEveryDraw(builder);
    const view = structUniform(
      outlineLayout,
      ({ camera }) => gBufferRenderOf(camera)?.uniforms ?? outlineLayout.defaults,
    );
    const part = structUniform(partLayout, ({ object, material, camera }) => {
      if (object && material && camera) packPart(object, material, camera, partUniforms);
      return partUniforms;
    });
    const { toRay, isPerspective } = view;

    const viewZ = varyingOf(clipPositionOf(builder).z.sub(part.origin.y).mul(view.clipToHeight.x));
    const height = mix(viewZ, 0, isPerspective).add(fragmentDepth().y.mul(isPerspective)).toVar();
    const ray = screenCoordinate.mul(toRay.xy).add(toRay.zw);
    // TSL's dFdy runs up, while a fragment's y runs down.
    const gradient = vec2(dFdx(height), dFdy(height).negate()).div(toRay.xy).toVar();
    const z = isPerspective.greaterThan(0).select(height.sub(dot(ray, gradient)), float(1));
    const face = view.back
      .mul(z)
      .sub(view.right.mul(gradient.x))
      .sub(view.up.mul(gradient.y))
      .normalize()
      .toVar();

    const normal = vec3(face).toVar();
    if (builder.geometry.hasAttribute("normal")) {
      const vertexNormal = varyingOf<Vec3>(modelNormalMatrix.mul(normalLocal).normalize().mul(part.isSmooth));
      const facing = dot(vertexNormal, face).toVar();
      const aside = vertexNormal.sub(face.mul(facing)).toVar();
      normal.addAssign(
        aside.mul(facing.sign().mul(min(inverseSqrt(dot(aside, aside).add(1e-12)).mul(smoothing), 1))),
      );
    }

    // The colour is used even where its alpha is not, since a material's nodes may discard.
    const { w: alpha } = vec4(color).toVar();
    if (cutsOut) alpha.lessThan(solidAlpha).discard();
    return packPoint(
      {
        normal,
        part: partNumber(builder, part.number, view.strengthLevels),
        strength: part.strength.mul(unfogged(builder)),
      },
      view,
    );
  })();
}
