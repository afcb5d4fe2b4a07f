import { int, inverseSqrt, mix, sqrt, varying, vec2 } from "three/tsl";
import type { Node, TextureNode } from "three/webgpu";
import type { Mat4, Vec2, Vec4 } from "./uniforms.js";

// TSL accepts vectors in these functions, but @types/three declares them for floats only, or loses their result's type.

type OfVectors = <Value extends Node>(value: Value, ...others: Value[]) => Value;

const forVectors = (tslFunction: unknown): OfVectors => tslFunction as OfVectors;

export const sqrtEach = /* @__PURE__ */ forVectors(sqrt);
export const inverseSqrtEach = /* @__PURE__ */ forVectors(inverseSqrt);
/** Interpolates each component by its own fraction. */
export const mixEach = /* @__PURE__ */ forVectors(mix);
export const varyingOf = /* @__PURE__ */ forVectors(varying);

export const column = (matrix: Mat4, index: number): Vec4 =>
  (matrix as Mat4 & { element(index: number): Vec4 }).element(index);

/** Returns the size of a texture's top mip level, in texels. */
export const sizeOf = (texture: TextureNode): Vec2 => vec2(texture.size(int(0)) as Node as Vec2);
