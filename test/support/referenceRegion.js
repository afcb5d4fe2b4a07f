// Regions, worked out again with three's own geometry and rays.
import { Plane, Raycaster, Vector2, Vector3 } from "three";
import { expect } from "vitest";
import { expectFrame } from "./Frame.js";
import { red } from "./props.js";
import { faded } from "./reference.js";
import { smoothstep, uvOf } from "./referenceLook.js";

function signedDistance(shape, point) {
  if (!shape.isBox3 || !shape.containsPoint(point)) return shape.distanceToPoint(point);
  return -Math.min(...point.clone().sub(shape.min), ...shape.max.clone().sub(point));
}

function distanceTo({ region, regionSpace }, place) {
  const point = regionSpace ? regionSpace.worldToLocal(place.clone()) : place;
  return Math.min(...[region].flat().map((shape) => signedDistance(shape, point)));
}

/** From a UV of the frame to where the camera's ray meets the upright plane at `z`. Call it before any render. */
export function placeOnPlane(original, z = 0) {
  const camera = original.clone();
  camera.updateMatrixWorld();
  const plane = new Plane(new Vector3(0, 0, 1), -z);
  const raycaster = new Raycaster();
  return (u, v) => {
    raycaster.setFromCamera(new Vector2(2 * u - 1, 2 * v - 1), camera);
    return raycaster.ray.intersectPlane(plane, new Vector3());
  };
}

/** Holds a frame to a handle's region, but for the pixels on a hard edge. `plain` is the frame in colour, or red. */
export function expectRegion(frame, handle, placeOf, plain) {
  const { regionFeather, regionInvert, intensity } = handle;
  const pixelSize = placeOf(0.25, 0.5).distanceTo(placeOf(0.25, 0.5 + 1 / frame.height));
  const seen = new Set();
  const expected = (_, x, y) => {
    const distance = distanceTo(handle, placeOf(...uvOf(x, y, frame)));
    if (regionFeather === 0 && Math.abs(distance) < pixelSize) return undefined;
    const inside = regionFeather
      ? 1 - smoothstep(-regionFeather / 2, regionFeather / 2, distance)
      : Number(distance < 0);
    const color = plain?.at(x, y) ?? red;
    if (color[0] > 0) seen.add(distance < 0);
    return faded(color, "rec601", intensity * (regionInvert ? 1 - inside : inside));
  };
  expectFrame(frame, expected, 1);
  expect(seen.size, "the sides of the edge that are in view").toBe(2);
}
