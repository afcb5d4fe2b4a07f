import type { Vector2, Vector3, Vector4 } from "three";

export type UniformValue = number | Vector2 | Vector3 | Vector4;

/** What a uniform is filled from. A change of `data`, or of its contents, raises `revision`. */
export interface UniformSource<Data = unknown> {
  readonly data: Data;
  readonly revision: number;
}

/** Where a value lies, in floats. It never straddles two rows. */
export interface Field {
  offset: number;
  size: number;
}

/** Packs named values into an array of `vec4`, so that one upload carries them all, to GLSL or to TSL. */
export class UniformLayout<Values> {
  readonly fields = {} as Record<keyof Values, Field>;
  readonly rowCount: number;

  /** The examples give each value's size. */
  constructor(examples: Values & Record<keyof Values, UniformValue>) {
    const filled: number[] = [];
    for (const name of Object.keys(examples) as (keyof Values)[]) {
      const example: UniformValue = examples[name];
      const size = typeof example === "number" ? 1 : example.toArray().length;
      let row = filled.findIndex((count) => count + size <= 4);
      if (row < 0) row = filled.push(0) - 1;
      this.fields[name] = { offset: 4 * row + filled[row], size };
      filled[row] += size;
    }
    this.rowCount = filled.length;
  }
}

/** The values of one layout. Setting one allocates nothing. */
export class UniformBlock<Values> implements UniformSource<Float32Array> {
  readonly data: Float32Array;
  revision = 0;

  constructor(private readonly layout: UniformLayout<Values>) {
    this.data = new Float32Array(4 * layout.rowCount);
  }

  set<Name extends keyof Values>(name: Name, value: Values[Name] & UniformValue): void {
    const { offset, size } = this.layout.fields[name];
    const given: UniformValue = value;
    if (typeof given === "number") this.write(offset, given);
    else for (let i = 0; i < size; i++) this.write(offset + i, given.getComponent(i));
  }

  /** Quicker than `set`, for a number that is set at each draw. */
  setField({ offset }: Field, value: number): void {
    this.write(offset, value);
  }

  private write(index: number, value: number): void {
    if (this.data[index] === Math.fround(value)) return;
    this.data[index] = value;
    this.revision++;
  }
}
