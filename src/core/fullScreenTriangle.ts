import { BufferGeometry, Float32BufferAttribute } from "three";

/** In clip space. One triangle that overhangs the viewport has no seam to shade twice. */
export function createFullScreenTriangle(): BufferGeometry {
  const corners = new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3);
  return new BufferGeometry().setAttribute("position", corners);
}
