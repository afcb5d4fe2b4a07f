/** Divides a range of pixels into the fewest equal parts of at most `maxLength`, and returns the two ends of each. */
export function divideRange(start: number, length: number, maxLength: number): number[][] {
  const count = Math.max(0, Math.ceil(length / maxLength));
  return Array.from({ length: count }, (_, i) =>
    [i, i + 1].map((end) => start + Math.round((end * length) / count)),
  );
}
