import {
  cameraPosition,
  cameraProjectionMatrix,
  cameraViewMatrix,
  cameraViewport,
  densityFogFactor,
  diffuseColor,
  dot,
  float,
  ior,
  length,
  log2,
  max,
  metalness,
  min,
  modelWorldMatrix,
  normalWorld,
  positionWorld,
  rangeFogFactor,
  refract,
  roughness,
  screenSize,
  textureBicubicLevel,
  thickness,
  transmission,
  vec2,
  vec3,
  vec4,
  viewportMipTexture,
  viewportOpaqueMipTexture,
} from "three/tsl";
import {
  BackSide,
  type Fog,
  type FogExp2,
  type MeshPhysicalNodeMaterial,
  type NodeBuilder,
  type Scene,
} from "three/webgpu";
import { isGlass } from "../../core/solids.js";
import { reflectorOf } from "../internals/builds.js";
import { column } from "../nodes/typed.js";
import { type Float, floatUniform, type Vec3, type Vec4 } from "../nodes/uniforms.js";

// The TSL version of shaders/behind.glsl. three does not expose its sample of the scene, so this takes a second one.

const sum = (light: Vec3): Float => dot(light, vec3(1));

/** Samples the scene where the refracted ray leaves the glass. */
function seenThrough({ material }: NodeBuilder): Vec3 {
  const [x, y, z] = [0, 1, 2].map((axis) => length(column(modelWorldMatrix, axis).xyz));
  const direction = refract(positionWorld.sub(cameraPosition).normalize(), normalWorld, ior.reciprocal());
  const exit = positionWorld.add(
    direction
      .normalize()
      .mul(thickness)
      .mul(vec3(x, y, z)),
  );
  const clip = cameraProjectionMatrix.mul(cameraViewMatrix.mul(vec4(exit, 1))).toVar();
  const uv = clip.xy.div(clip.w).mul(vec2(0.5, -0.5)).add(0.5);

  // Back faces are drawn before the framebuffer copy that front faces share, and must not trigger that copy early.
  const scene = material.side === BackSide ? viewportMipTexture : viewportOpaqueMipTexture;
  const texels = scene(uv.mul(cameraViewport.zw).add(cameraViewport.xy).div(screenSize));
  const level = log2(cameraViewport.z).mul(roughness).mul(ior.mul(2).sub(2).saturate());
  return (textureBicubicLevel(texels as never, level) as Vec4).xyz;
}

function unfogged({ scene, material }: NodeBuilder & { scene?: Scene }): Float {
  if (!scene?.fog || !(material as MeshPhysicalNodeMaterial).fog) return float(1);
  const fogValue = (name: keyof Fog | keyof FogExp2): Float =>
    floatUniform((frame) => Reflect.get(frame.scene?.fog ?? {}, name) ?? 0);
  const factor =
    "density" in scene.fog
      ? densityFogFactor(fogValue("density"))
      : rangeFogFactor(fogValue("near"), fogValue("far"));
  return (factor as Float).oneMinus();
}

/**
 * For glass or a mirror, returns the part of its `light` that an inner render has drawn, without the surface's tint. Alpha is
 * the fraction that fog leaves.
 */
export function innerLight(builder: NodeBuilder, light: Vec3): Vec4 | undefined {
  const reflection = reflectorOf(builder.material);
  if (!reflection && !isGlass(builder.material)) return undefined;
  const seen = (reflection?.xyz ?? seenThrough(builder)).toVar();
  const passed = reflection
    ? sum(seen)
    : sum(seen.mul(diffuseColor.xyz)).mul(transmission).mul(metalness.oneMinus());
  // Reflection and attenuation remove some more light, so the pixel's own brightness is the upper limit.
  return vec4(seen.mul(min(passed, sum(light)).div(max(sum(seen), 1e-4))), unfogged(builder)).toVar();
}
