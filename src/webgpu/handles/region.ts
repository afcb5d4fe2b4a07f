import {
  cameraProjectionMatrix,
  cameraWorldMatrix,
  distance,
  dot,
  Fn,
  float,
  fwidth,
  If,
  length,
  max,
  min,
  smoothstep,
  texture,
  varying,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import type { NodeFrame, Texture } from "three/webgpu";
import { type PackedRegion, type RegionUniforms, regionLayout } from "../../core/regions/PackedRegion.js";
import { placeError, shapeRows } from "../../core/regions/PackedShapes.js";
import { maxShapes } from "../../core/regions/region.js";
import { brightest, column } from "../nodes/grey.js";
import {
  type Float,
  floatUniform,
  rowUniform,
  type Struct,
  structUniform,
  type Vec3,
  type Vec4,
} from "../nodes/uniforms.js";

// The twins of shaders/place.glsl and shaders/region.glsl, which explain them.

type ReadRegion = (frame: NodeFrame) => PackedRegion;

/** The place in xyz, and the depth in w. It works back through the projection of the eye being drawn. */
function placeOf(region: Struct<RegionUniforms>, clip: Vec4): Vec4 {
  return Fn(() => {
    const [x, y, z, w] = [0, 1, 2, 3].map((index) => column(cameraProjectionMatrix, index));
    const inView = vec3(0, 0, clip.w.negate()).toVar();
    const sideways = () => clip.xy.sub(z.xy.mul(inView.z)).sub(w.xy).div(vec2(x.x, y.y));
    If(z.w.equal(0), () => {
      const flat = clip.xy.sub(w.xy).div(vec2(x.x, y.y)).toVar();
      inView.z.assign(
        clip.z
          .sub(w.z)
          .sub(dot(flat, vec2(x.z, y.z)))
          .div(z.z),
      );
    });
    const inWorld = cameraWorldMatrix.mul(vec4(sideways(), inView.z, 1)).toVar();
    return vec4(
      dot(region.placeX, inWorld),
      dot(region.placeY, inWorld),
      dot(region.placeZ, inWorld),
      clip.w,
    );
  })();
}

/** Runs `step` for each index from `start` up to a uniform count. They nest, so the first missing one ends all. */
function unrolled(start: number, count: Float, step: (index: number) => void): void {
  If(count.greaterThan(start), () => {
    step(start);
    if (start + 1 < maxShapes) unrolled(start + 1, count, step);
  });
}

function distanceToShapes(region: Struct<RegionUniforms>, place: Vec3, read: ReadRegion): Float {
  const rows = Array.from({ length: shapeRows }, (_, row) =>
    rowUniform(row, (frame) => read(frame).shapes.data),
  );
  const toSphere = (index: number): Float => distance(place, rows[index].xyz).sub(rows[index].w);
  const nearest = toSphere(0).toVar();
  unrolled(1, region.sphereCount, (index) => void nearest.assign(min(nearest, toSphere(index))));
  unrolled(0, region.otherCount, (index) => {
    const [first, second] = rows.slice(maxShapes + 2 * index);
    If(second.w.greaterThan(0), () => {
      const outside = max(first.xyz.sub(place), place.sub(second.xyz)).toVar();
      nearest.assign(min(nearest, length(max(outside, 0)).add(min(brightest(outside), 0))));
    }).Else(() => {
      nearest.assign(min(nearest, dot(first.xyz, place).add(first.w)));
    });
  });
  return nearest;
}

function applyMask(
  share: Float,
  region: Struct<RegionUniforms>,
  place: Vec3,
  map: Texture,
  read: ReadRegion,
): void {
  const uv = vec3(place.xz.mul(region.toMask.xy).add(region.toMask.zw), 1).toVar();
  const texels = texture(map, vec2(dot(region.mapU, uv), dot(region.mapV, uv)));
  // Objects share this shader, so the map is bound anew for each.
  const hasMap = floatUniform((frame) => {
    const { data } = read(frame).mask;
    texels.value = data ?? map;
    return Number(data !== null);
  });
  const painted = texels.x.saturate().toVar();
  If(region.hasMask.mul(hasMap).greaterThan(0), () => {
    share.assign(length(uv.sub(uv.saturate())).equal(0).select(painted, float(0)));
  });
}

/** A pixel's share of the region. Call it inside an `Fn`. */
export function regionShare(clip: Vec4, read: ReadRegion, map?: Texture, node?: Float): Float {
  const region = structUniform(regionLayout, (frame) => read(frame).uniforms.data);
  const place = (varying(placeOf(region, clip)) as unknown as Vec4).toVar();
  const gap = distanceToShapes(region, place.xyz, read);
  const width = max(max(region.feather, fwidth(gap)), place.w.abs().mul(placeError).add(1e-9));
  const share = smoothstep(-0.5, 0.5, gap.negate().div(width)).toVar();
  if (map) applyMask(share, region, place.xyz, map, read);
  if (node) {
    const given = float(node).saturate().toVar();
    If(region.hasNode.greaterThan(0), () => void share.assign(given));
  }
  return region.invert.sub(share).abs();
}
