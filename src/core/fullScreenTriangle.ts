import { BufferGeometry, Float32BufferAttribute } from "three";

/** Returns one clip-space triangle that covers the viewport. Unlike a quad, it has no diagonal to shade twice. */
export function createFullScreenTriangle(): BufferGeometry {
  const corners = new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3);
  return new BufferGeometry().setAttribute("position", corners);
}
