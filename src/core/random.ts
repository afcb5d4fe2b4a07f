/** A repeatable stream of 32-bit integers: a Weyl sequence through MurmurHash3's finaliser. */
export function randomIntegers(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return scramble(state);
  };
}

/** Spreads every bit of a 32-bit integer over the whole, unsigned result. */
export function scramble(integer: number): number {
  let bits = Math.imul(integer ^ (integer >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}
