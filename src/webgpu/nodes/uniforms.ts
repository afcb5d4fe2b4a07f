import { texture, uniform } from "three/tsl";
import {
  DataTexture,
  type Node,
  type NodeFrame,
  type Texture,
  type TextureNode,
  Vector4,
} from "three/webgpu";
import { afterFrame } from "../../core/afterFrame.js";
import type { UniformLayout, UniformValues } from "../../core/UniformLayout.js";

export type Float = Node<"float">;
export type Vec2 = Node<"vec2">;
export type Vec3 = Node<"vec3">;
export type Vec4 = Node<"vec4">;
export type Mat4 = Node<"mat4">;

type NodeFor<Value> = Value extends { length: 4 }
  ? Vec4
  : Value extends { length: 3 }
    ? Vec3
    : Value extends { length: 2 }
      ? Vec2
      : Float;

/** A node for each value of a layout. */
export type Struct<Values> = { [Name in keyof Values]: NodeFor<Values[Name]> };

export type StructOf<Layout> = Layout extends UniformLayout<infer Values> ? Struct<Values> : never;

// Similar objects share a shader, so these uniforms are read again for each object that is drawn.

export function floatUniform(read: (frame: NodeFrame) => number): Float {
  return uniform(0).onObjectUpdate(read);
}

export function rowUniform(row: number, read: (frame: NodeFrame) => Float32Array): Vec4 {
  const value = new Vector4();
  return uniform(value).onObjectUpdate((frame) => value.fromArray(read(frame), 4 * row));
}

/** Creates a node for each field of a layout. A row whose fields are all unused is left out of the shader. */
export function structUniform<Values extends UniformValues>(
  layout: UniformLayout<Values>,
  read: (frame: NodeFrame) => Float32Array,
): Struct<Values> {
  const rows = Array.from({ length: layout.rowCount }, (_, row) => rowUniform(row, read));
  return Object.fromEntries(
    layout.fields.map(({ name, row, swizzle }) => [name, rows[row][swizzle as "x"]]),
  ) as never;
}

/** The texture settings that affect the generated shader code. */
export type Sampling = Pick<
  Texture,
  "format" | "type" | "colorSpace" | "wrapS" | "wrapT" | "minFilter" | "magFilter"
>;

export function samplingOf({
  format,
  type,
  colorSpace,
  wrapS,
  wrapT,
  minFilter,
  magFilter,
}: Sampling): Sampling {
  return { format, type, colorSpace, wrapS, wrapT, minFilter, magFilter };
}

/**
 * Creates a texture node that is rebound for each draw, so that the shader does not keep an old texture alive. Call it
 * inside an `Fn`.
 */
export function textureUniform(
  sampling: Partial<Sampling>,
  read: (frame: NodeFrame) => Texture | null,
): TextureNode {
  const blank = Object.assign(new DataTexture(null), sampling);
  const node = texture(blank);
  // three 0.186 allocates the blank texture for the first draw, even though that draw has already replaced it.
  const freeBlank = afterFrame(() => blank.dispose());
  // three uses a texture node's update callback itself, so a dummy float uniform runs this one.
  floatUniform((frame) => {
    const value = read(frame) ?? blank;
    if (node.value === blank && value !== blank) freeBlank();
    node.value = value;
    return 0;
  }).toStack();
  return node;
}
