import {
  type BatchedMesh,
  DataTexture,
  FloatType,
  type InstancedMesh,
  type Object3D,
  RedFormat,
  type Texture,
  Vector2,
} from "three";
import { deleteListenersOf } from "../internals/methodHooks.js";
import { throwInvalid } from "../messages.js";

export const hasInstances = (object: Object3D): boolean =>
  (object as InstancedMesh).isInstancedMesh === true || (object as BatchedMesh).isBatchedMesh === true;

/** Texels in a row of the texture. Shaders find instance `i` at (i % row, i / row). */
export const instanceRow = 1024;
/** When more rows than this have changed, uploading the whole texture is faster. */
const maxRowUploads = 16;

interface Uploader {
  copyTextureToTexture(source: Texture, target: Texture, region: null, position: Vector2): void;
}

function createIntensityTexture(values: Float32Array): DataTexture {
  const texture = new DataTexture(values, instanceRow, values.length / instanceRow, RedFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

/** One intensity for each instance of a mesh. There is no texture until the first is set. */
export class InstanceIntensities {
  texture: DataTexture | null = null;
  /** The texture's texels. An instance past their end has an intensity of 1. */
  values = new Float32Array(0);
  private editCount = 0;
  /** The edit count at which each row last changed, and the count at which each renderer last uploaded. */
  private rowEdits: number[] = [];
  private sentEdits = new WeakMap<Uploader, number>();

  /** Frees the GPU's copy. It is uploaded again if the mesh is drawn again. */
  private readonly freeTexture = (): void => {
    this.texture?.dispose();
    this.sentEdits = new WeakMap();
  };

  /** three reuses the id of a deleted instance, and the new instance must start with the default intensity. */
  private readonly reset = (id: number): void => {
    if (id < this.values.length) this.set(id, 1);
  };

  constructor(private readonly mesh: Object3D) {
    (mesh as InstancedMesh).addEventListener("dispose", this.freeTexture);
    if ((mesh as BatchedMesh).isBatchedMesh) deleteListenersOf(mesh as BatchedMesh).add(this.reset);
  }

  get(index: number): number {
    this.checkIndex(index);
    return this.values[index] ?? 1;
  }

  set(index: number, value: number): void {
    const capacity = this.checkIndex(index);
    // A BatchedMesh can grow.
    if (index >= this.values.length) this.grow(capacity);
    if (this.values[index] === Math.fround(value)) return;
    this.values[index] = value;
    this.rowEdits[Math.floor(index / instanceRow)] = ++this.editCount;
  }

  copy({ values }: InstanceIntensities): void {
    if (values.length > 0) this.grow(values.length);
    this.values.set(values);
  }

  /** Uploads the rows that have changed since this renderer last drew the mesh. */
  upload(renderer: Uploader): void {
    const sent = this.sentEdits.get(renderer);
    if (!this.texture || sent === this.editCount) return;
    this.sentEdits.set(renderer, this.editCount);
    const rows = this.rowEdits.flatMap((edit, row) => (edit > (sent ?? 0) ? row : []));
    if (sent === undefined || rows.length > Math.min(maxRowUploads, this.rowEdits.length / 4)) {
      this.texture.needsUpdate = true;
      return;
    }
    for (const row of rows) {
      const source = createIntensityTexture(this.values.subarray(row * instanceRow, (row + 1) * instanceRow));
      renderer.copyTextureToTexture(source, this.texture, null, new Vector2(0, row));
      source.dispose();
    }
  }

  dispose(): void {
    this.freeTexture();
    (this.mesh as InstancedMesh).removeEventListener("dispose", this.freeTexture);
    if ((this.mesh as BatchedMesh).isBatchedMesh)
      deleteListenersOf(this.mesh as BatchedMesh).delete(this.reset);
  }

  private grow(capacity: number): void {
    const rowCount = Math.ceil(capacity / instanceRow);
    const values = new Float32Array(rowCount * instanceRow).fill(1);
    values.set(this.values);
    this.freeTexture();
    this.values = values;
    this.texture = createIntensityTexture(values);
    this.rowEdits = new Array(rowCount).fill(0);
  }

  /** Validates an instance index, and returns the mesh's instance capacity. */
  private checkIndex(index: number): number {
    const mesh = this.mesh as Object3D & Partial<Pick<InstancedMesh, "instanceMatrix"> & BatchedMesh>;
    const capacity = mesh.instanceMatrix?.count ?? mesh.maxInstanceCount;
    if (capacity === undefined) {
      throwInvalid(
        "an object with an intensity per instance",
        mesh.type,
        "an InstancedMesh or a BatchedMesh",
      );
    }
    if (!Number.isInteger(index) || index < 0 || index >= capacity) {
      throwInvalid("index", index, `a whole number from 0 to ${capacity - 1}`);
    }
    return capacity;
  }
}
