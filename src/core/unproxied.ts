export type Unproxied<Value> = () => Value;

/**
 * Keeps an object's working state out of reach of Vue's and Valtio's deep proxies, which leave functions alone.
 * three tells targets, textures and materials apart by identity, so it must never be handed a proxy of one.
 */
export function unproxied<Value>(value: Value): Unproxied<Value> {
  return () => value;
}
