import {
  type BatchedMesh,
  DataTexture,
  FloatType,
  type InstancedMesh,
  type Object3D,
  RedFormat,
} from "three";
import { refuse } from "../messages.js";

/** Texels in a row of the texture. Shaders find instance `i` at (i % row, i / row). */
export const instanceRow = 1024;

export function createIntensityTexture(count: number): DataTexture {
  const rows = Math.ceil(count / instanceRow);
  const data = new Float32Array(rows * instanceRow).fill(1);
  const texture = new DataTexture(data, instanceRow, rows, RedFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

/** One intensity for each instance of a mesh. There is no texture until the first is set. */
export class InstanceIntensities {
  texture: DataTexture | null = null;
  /** The texture's texels. An instance past their end has an intensity of 1. */
  values: Float32Array = new Float32Array(0);

  constructor(private readonly mesh: Object3D) {}

  get(index: number): number {
    this.checkIndex(index);
    return this.values[index] ?? 1;
  }

  set(index: number, value: number): void {
    const capacity = this.checkIndex(index);
    if (!this.texture || index >= this.values.length) {
      // A BatchedMesh can grow.
      this.texture?.dispose();
      this.texture = createIntensityTexture(capacity);
      const values = this.texture.image.data as Float32Array;
      values.set(this.values);
      this.values = values;
    }
    this.values[index] = value;
    this.texture.needsUpdate = true;
  }

  dispose(): void {
    this.texture?.dispose();
  }

  /** Returns how many instances the mesh has room for. */
  private checkIndex(index: number): number {
    const mesh = this.mesh as Object3D & Partial<Pick<InstancedMesh, "instanceMatrix"> & BatchedMesh>;
    const capacity = mesh.instanceMatrix?.count ?? mesh.maxInstanceCount;
    if (capacity === undefined) {
      refuse("an object with an intensity per instance", mesh.type, "an InstancedMesh or a BatchedMesh");
    }
    if (!Number.isInteger(index) || index < 0 || index >= capacity) {
      refuse("index", index, `a whole number from 0 to ${capacity - 1}`);
    }
    return capacity;
  }
}
