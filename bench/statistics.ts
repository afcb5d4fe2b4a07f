export const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];
}

export const median = (values: number[]): number => quantile(values, 0.5);

export function correlation(first: number[], second: number[]): number {
  const covariance = (a: number[], b: number[]): number =>
    mean(a.map((value, i) => value * b[i])) - mean(a) * mean(b);
  return covariance(first, second) / Math.sqrt(covariance(first, first) * covariance(second, second));
}

/** The median ratio of times from the same round, and half its interquartile range if there are several rounds. */
export function describeRatio(times: number[], baseline: number[]): string {
  const ratios = times.map((time, round) => time / baseline[round]);
  const spread = (quantile(ratios, 0.75) - quantile(ratios, 0.25)) / 2;
  return median(ratios).toFixed(3) + (ratios.length > 1 ? ` ±${spread.toFixed(3)}` : "");
}

/** Lets the page paint, and pending reads finish. Unlike a timer, a message is never delayed. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}

/**
 * Runs every timer once a round, so that drift in clocks and heat falls on all alike, after a round to warm up.
 * Returns each timer's results.
 */
export async function interleave(
  timers: (() => number | Promise<number>)[],
  rounds: number,
): Promise<number[][]> {
  const results = timers.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (let turn = 0; turn < timers.length; turn++) {
      const index = (round + turn) % timers.length;
      const time = await timers[index]();
      if (round > 0) results[index].push(time);
      await nextTask();
    }
  }
  return results;
}
