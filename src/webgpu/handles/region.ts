import { distance, dot, float, fwidth, If, length, max, min, smoothstep, vec2, vec3 } from "three/tsl";
import type { NodeFrame } from "three/webgpu";
import type { Recipe } from "../../core/Recipe.js";
import { farAway, type PackedRegion, regionLayout } from "../../core/regions/PackedRegion.js";
import { maxShapes } from "../../core/regions/region.js";
import { brightest } from "../nodes/pixel.js";
import { type Float, rowUniform, structUniform, textureUniform, type Vec3 } from "../nodes/uniforms.js";
import type { FragmentPoint } from "./fragmentPosition.js";
import type { RegionInputs } from "./Variant.js";

// The TSL version of shaders/region.glsl, which has the explanations.

type ReadRegion = (frame: NodeFrame) => PackedRegion;

/**
 * Runs `step` for each index from `start` up to a uniform count. The branches are nested, so the first failed test
 * skips the rest.
 */
function unrolled(start: number, count: Float, step: (index: number) => void): void {
  If(count.greaterThan(start), () => {
    step(start);
    if (start + 1 < maxShapes) unrolled(start + 1, count, step);
  });
}

function distanceToShapes(
  recipe: Recipe,
  position: Vec3,
  counts: Record<"sphereCount" | "planarCount", Float>,
  read: ReadRegion,
): Float {
  const nearest = float(farAway).toVar();
  const addSphere = (index: number): void => {
    const sphere = rowUniform(index, (frame) => read(frame).spheres);
    nearest.assign(min(nearest, distance(position, sphere.xyz).sub(sphere.w)));
  };
  const addPlanar = (index: number): void => {
    const [first, second] = [0, 1].map((row) => rowUniform(2 * index + row, (frame) => read(frame).planar));
    If(second.w.greaterThan(0), () => {
      const outside = max(first.xyz.sub(position), position.sub(second.xyz)).toVar();
      nearest.assign(min(nearest, length(max(outside, 0)).add(min(brightest(outside), 0))));
    }).Else(() => {
      nearest.assign(min(nearest, dot(first.xyz, position).add(first.w)));
    });
  };

  if (recipe.has("sphere") || recipe.has("spheres")) addSphere(0);
  if (recipe.has("spheres")) unrolled(1, counts.sphereCount, addSphere);
  if (recipe.has("planar")) unrolled(0, counts.planarCount, addPlanar);
  return nearest;
}

/** Returns how far the region covers a pixel, from 0 to 1. Call it inside an `Fn`. */
export function regionCoverage(
  { point, depth, pixelScale }: FragmentPoint,
  recipe: Recipe,
  { mask, node }: RegionInputs,
  read: ReadRegion,
): Float {
  const region = structUniform(regionLayout, (frame) => read(frame).uniforms);
  const position = vec3(
    dot(region.positionX, point),
    dot(region.positionY, point),
    dot(region.positionZ, point),
  )
    .mul(depth)
    .toVar();
  const signedDistance = distanceToShapes(recipe, position, region, read);
  const width = max(max(region.feather, fwidth(signedDistance)), pixelScale.mul(region.pixelSize));
  const coverage = smoothstep(-0.5, 0.5, signedDistance.negate().div(width)).toVar();

  if (mask && recipe.has("mask")) {
    const uv = vec3(position.xz.mul(region.toMask.xy).add(region.toMask.zw), 1).toVar();
    const map = textureUniform(mask, (frame) => read(frame).mask);
    const painted = map
      .sample(vec2(dot(region.mapU, uv), dot(region.mapV, uv)))
      .x.saturate()
      .toVar();
    If(region.hasMask.greaterThan(0), () => {
      coverage.assign(length(uv.sub(uv.saturate())).equal(0).select(painted, float(0)));
    });
  }
  if (node) {
    const given = float(node).saturate().toVar();
    If(region.hasNode.greaterThan(0), () => void coverage.assign(given));
  }
  return region.invert.sub(coverage).abs();
}
