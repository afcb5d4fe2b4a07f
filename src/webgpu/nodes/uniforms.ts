import { uniform } from "three/tsl";
import { Matrix4, type Node, type NodeFrame, type Vector2, type Vector3, Vector4 } from "three/webgpu";
import type { PackedFormula } from "../../core/formulas/PackedFormula.js";
import type { Field, UniformLayout } from "../../core/UniformBlock.js";

export type Float = Node<"float">;
export type Vec2 = Node<"vec2">;
export type Vec3 = Node<"vec3">;
export type Vec4 = Node<"vec4">;
export type Mat4 = Node<"mat4">;

type NodeFor<Value> = Value extends Vector4
  ? Vec4
  : Value extends Vector3
    ? Vec3
    : Value extends Vector2
      ? Vec2
      : Float;

/** The twin of a GLSL struct. */
export type Struct<Values> = { [Name in keyof Values]: NodeFor<Values[Name]> };

// Objects that are alike share a shader, so each uniform is read anew for the object being drawn.

export function floatUniform(read: (frame: NodeFrame) => number): Float {
  return uniform(0).onObjectUpdate(read);
}

export function rowUniform(row: number, read: (frame: NodeFrame) => Float32Array): Vec4 {
  const value = new Vector4();
  return uniform(value).onObjectUpdate((frame) => value.fromArray(read(frame), 4 * row));
}

export function formulaUniform(read: (frame: NodeFrame) => PackedFormula): Mat4 {
  return uniform(new Matrix4()).onObjectUpdate((frame) => read(frame).data);
}

/** A row that no field is used from never enters the shader. */
export function structUniform<Values>(
  layout: UniformLayout<Values>,
  read: (frame: NodeFrame) => Float32Array,
): Struct<Values> {
  const rows = Array.from({ length: layout.rowCount }, (_, row) => rowUniform(row, read));
  const members = Object.entries<Field>(layout.fields).map(([name, { offset, size }]) => [
    name,
    rows[offset >> 2]["xyzw".slice(offset % 4, (offset % 4) + size) as "x"],
  ]);
  return Object.fromEntries(members);
}
