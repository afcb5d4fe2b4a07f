/** A float, or a vector of two to four. */
export type UniformValue = number | readonly number[];
export type UniformValues = Record<string, UniformValue>;

/** The location of one value in an array of `vec4`. A value never spans two rows. */
export interface Field {
  name: string;
  row: number;
  /** The components of the row that the value occupies, such as `"zw"`. */
  swizzle: string;
  /** The index of the value's first float in the packed array. */
  offset: number;
}

/** Packs named values into an array of `vec4`, so that GLSL and TSL both get them in one upload. */
export class UniformLayout<Values extends UniformValues = UniformValues> {
  readonly fields: readonly Field[];
  readonly rowCount: number;
  /** The index of each value's first float in the packed array. */
  readonly offsets: Readonly<Record<keyof Values, number>>;
  /** The default values, packed. */
  readonly defaults: Float32Array;

  constructor(defaults: Values) {
    const filled: number[] = [];
    this.fields = Object.entries(defaults).map(([name, value]) => {
      const size = typeof value === "number" ? 1 : value.length;
      let row = filled.findIndex((count) => count + size <= 4);
      if (row < 0) row = filled.push(0) - 1;
      const start = filled[row];
      filled[row] += size;
      return { name, row, swizzle: "xyzw".slice(start, start + size), offset: 4 * row + start };
    });
    this.rowCount = filled.length;
    this.offsets = Object.fromEntries(
      this.fields.map(({ name, offset }) => [name, offset]),
    ) as typeof this.offsets;
    this.defaults = this.pack(defaults);
  }

  /** Writes the values that are given, and leaves the others as `target` has them. */
  pack(values: Partial<Values>, target = new Float32Array(4 * this.rowCount) as Float32Array): Float32Array {
    for (const { name, offset } of this.fields) {
      const value = values[name];
      if (typeof value === "number") target[offset] = value;
      else if (value) target.set(value, offset);
    }
    return target;
  }
}
