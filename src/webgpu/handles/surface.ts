import { dFdx, dFdy, instancedBufferAttribute, max, positionGeometry, vec3 } from "three/tsl";
import type { Object3D } from "three/webgpu";
import {
  InstancedInterleavedBuffer,
  type InstancedMesh,
  type NodeBuilder,
  type NodeFrame,
} from "three/webgpu";
import type { MaterialRecipe } from "../../core/handles/MaterialRecipe.js";
import { surfaceLayout } from "../../core/handles/surfaceSpace.js";
import { dots } from "../../core/steps/dots.js";
import { brightest, type Surface } from "../nodes/pixel.js";
import { varyingOf } from "../nodes/typed.js";
import { floatUniform, structUniform, type Vec3 } from "../nodes/uniforms.js";

// The TSL version of the surface code in shaders/handle.vert and handle.frag.

/** Dots read one mesh's instance matrices, so that mesh must not share its shader, as instanced meshes otherwise do. */
export function instanceKeyOf(object: Object3D, recipe: MaterialRecipe): number {
  const { instanceMatrix } = object as InstancedMesh;
  return instanceMatrix && recipe.hasInAnyGrade(dots) ? 1 + instanceMatrix.id : 0;
}

/** Returns the scale of the instance being drawn. three does not expose its own node for the instance matrix. */
function instanceScale({ object }: NodeBuilder): Vec3 {
  const { instanceMatrix } = object as InstancedMesh;
  if (!instanceMatrix) return vec3(1);
  const buffer = new InstancedInterleavedBuffer(instanceMatrix.array, 16, 1);
  floatUniform(() => Object.assign(buffer, { version: instanceMatrix.version }).version).toStack();
  const [x, y, z] = [0, 4, 8].map((offset) =>
    (instancedBufferAttribute(buffer, "vec3", 16, offset) as Vec3).length(),
  );
  return vec3(x, y, z);
}

/** Returns the fragment's point on the geometry. Call it outside any branch, since it takes derivatives. */
export function surfaceOf(
  builder: NodeBuilder,
  recipe: MaterialRecipe,
  read: (frame: NodeFrame) => Float32Array,
): Surface | undefined {
  if (!builder.geometry?.hasAttribute("position")) return undefined;
  const { origin, exists, scale } = structUniform(surfaceLayout, read);
  const point = varyingOf(positionGeometry.sub(origin)).toVar();
  const scaled = scale.mul(recipe.hasInAnyGrade(dots) ? instanceScale(builder) : 1);
  return {
    exists: exists.greaterThan(0),
    point,
    dx: dFdx(point).toVar(),
    dy: dFdy(point).toVar(),
    stretch: varyingOf(scaled.div(max(brightest(scaled), 1e-20))),
  };
}
