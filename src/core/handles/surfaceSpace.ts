import { type BufferGeometry, type Mesh, type Object3D, Vector3 } from "three";
import { stepsIn } from "../steps/order.js";
import { UniformLayout } from "../UniformLayout.js";
import type { MaterialRecipe } from "./MaterialRecipe.js";

type Three = [number, number, number];

/**
 * The uniforms of patterns on a surface. A pattern is a function of the `position` attribute before skinning, so it
 * moves and bends with the mesh.
 */
export const surfaceLayout = new UniformLayout({
  /** Subtracted from each position, to keep precision for a geometry that is far from its origin. */
  origin: [0, 0, 0] as Three,
  /** 0 for points, lines and backgrounds, whose pattern is drawn in screen space. */
  exists: 0,
  /** The object's world scale, which keeps dots round under non-uniform scaling. */
  scale: [1, 1, 1] as Three,
});

/** Tells whether a material's shader includes a pattern that is drawn on the surface. */
export const followsSurface = ({ grades }: MaterialRecipe): boolean =>
  grades.some(({ recipe }) => stepsIn(recipe).some((step) => step.followsSurface));

/** The origin of each geometry. It is computed once, so that the pattern does not jump when the geometry is edited. */
const origins = new WeakMap<BufferGeometry, Three>();
const scale = new Vector3();

function originOf(geometry: BufferGeometry): Three {
  if (!origins.has(geometry)) {
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    const { center, radius } = geometry.boundingSphere as NonNullable<BufferGeometry["boundingSphere"]>;
    // Rounding makes the origin zero for most geometries, so the pattern continues across the parts of a model.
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
