import { type BufferGeometry, type Mesh, type Object3D, Vector3 } from "three";
import type { Recipe } from "../Recipe.js";
import { stepsIn } from "../steps/order.js";
import { UniformLayout } from "../UniformLayout.js";

type Three = [number, number, number];

/** Marks lie in the space of a geometry's own `position`, from before any skinning, so they move and bend with it. */
export const surfaceLayout = new UniformLayout({
  /** Taken off each position, which leaves more digits for a geometry that lies far from its origin. */
  origin: [0, 0, 0] as Three,
  /** 0 for what has no surface, whose marks lie on the frame. */
  exists: 0,
  /** The object's scale, by which dots stay round. */
  scale: [1, 1, 1] as Three,
});

/** Tells whether a material's shader includes a pattern that is drawn on the surface. */
export const followsSurface = ({ layers }: Recipe): boolean =>
  layers.some(({ recipe }) => stepsIn(recipe).some((step) => step.followsSurface));

/** Each is found once, so that no marks jump when a geometry is edited. */
const origins = new WeakMap<BufferGeometry, Three>();
const scale = new Vector3();

function originOf(geometry: BufferGeometry): Three {
  if (!origins.has(geometry)) {
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    const { center, radius } = geometry.boundingSphere as NonNullable<BufferGeometry["boundingSphere"]>;
    // Rounded, so that it is zero for most, and parts of one model share their marks.
    const step = 2 ** Math.ceil(Math.log2(64 * radius));
    origins.set(geometry, center.toArray().map((each) => Math.round(each / step) * step || 0) as Three);
  }
  return origins.get(geometry) as Three;
}

export function packSurfaceUniforms(object: Object3D, isBackground: boolean, uniforms: Float32Array): void {
  const { geometry } = object as Mesh;
  const exists =
    !isBackground && ("isMesh" in object || "isSprite" in object) && geometry.hasAttribute("position");
  scale.setFromMatrixScale(object.matrixWorld);
  surfaceLayout.pack(
    exists ? { origin: originOf(geometry), exists: 1, scale: scale.toArray() } : { exists: 0 },
    uniforms,
  );
}
