import {
  cameraProjectionMatrix,
  cameraViewMatrix,
  cameraViewport,
  dot,
  float,
  screenCoordinate,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import { type ArrayCamera, type NodeBuilder, WebGPUCoordinateSystem } from "three/webgpu";
import { fragmentDepth } from "../internals/builds.js";
import { column } from "../nodes/typed.js";
import { type Float, floatUniform, type Vec2, type Vec4 } from "../nodes/uniforms.js";
import type { NodeViewState } from "./NodeViewState.js";

// Finds a fragment's position in the frame and in the world. With one camera the view's uniforms give it, as on WebGL.
// With an `ArrayCamera`, three's own nodes give the sub-camera. Call these functions inside an `Fn`.

/**
 * The vector that a region's `positionX`, `positionY` and `positionZ` rows transform, with the scales for the result
 * and for a pixel's width.
 */
export interface FragmentPoint {
  point: Vec4;
  depth: Float;
  pixelScale: Float;
}

const hasEyes = ({ camera }: NodeBuilder): boolean =>
  Boolean((camera as Partial<ArrayCamera>).cameras?.length);
const eyeViewport = (view: NodeViewState): Vec4 =>
  cameraViewport.mul(floatUniform(() => view.pixelRatio)).toVar();
const toDevice = (area: Vec4): Vec2 =>
  screenCoordinate.sub(area.xy).div(area.zw).mul(vec2(2, -2)).add(vec2(-1, 1));

export function framePosition(builder: NodeBuilder, view: NodeViewState, toFrame: Vec4): Vec2 {
  if (!hasEyes(builder)) return screenCoordinate.mul(toFrame.xy).add(toFrame.zw);
  return toDevice(eyeViewport(view)).add(column(cameraProjectionMatrix, 2).xy);
}

export function fragmentPoint(builder: NodeBuilder, view: NodeViewState): FragmentPoint {
  const { x: z, y: inverseW } = fragmentDepth().toVar();
  const depth = inverseW.reciprocal().toVar();
  if (!hasEyes(builder)) return { point: vec4(screenCoordinate, z, 1).toVar(), depth, pixelScale: depth };

  const [right, up, forward, shift] = [0, 1, 2, 3].map((index) => column(cameraProjectionMatrix, index));
  const startsAtZero =
    builder.renderer.coordinateSystem === WebGPUCoordinateSystem || builder.camera?.reversedDepth;
  const flatZ = (startsAtZero ? z : z.mul(2).sub(1)).sub(shift.z).div(forward.z);
  const viewZ = forward.w.equal(0).select(flatZ, depth.negate()).toVar();
  const area = eyeViewport(view);
  const viewXY = toDevice(area).mul(depth).sub(forward.xy.mul(viewZ)).sub(shift.xy).div(vec2(right.x, up.y));

  // The view matrix is a rotation and a translation, so its transpose undoes the rotation.
  const moved = vec3(viewXY, viewZ).sub(column(cameraViewMatrix, 3).xyz).toVar();
  const [x, y, w] = [0, 1, 2].map((index) => dot(column(cameraViewMatrix, index).xyz, moved));
  return {
    point: vec4(x, y, w, 1).toVar(),
    depth: float(1),
    pixelScale: depth.mul(2).div(right.x.mul(area.z)),
  };
}
