import fc from "fast-check";
import { MathUtils, Vector2 } from "three";
import { expect, test } from "vitest";
import { tracePolylines } from "../../src/core/svg/tracePolylines.ts";
import { distanceTo, mismatch, segmentsOf } from "../support/polylines.js";

const side = 200;
/** At the usual scale, in texels. These samples are rougher than the GPU's, which it smooths along each line. */
const halfPixel = 2;
const check = (...parameters) => fc.assert(fc.property(...parameters), { seed: 43, numRuns: 60 });
const angle = fc.integer({ min: 0, max: 3599 }).map((tenths) => MathUtils.degToRad(tenths / 10));
const center = fc.tuple(fc.nat(99), fc.nat(99)).map(([x, y]) => new Vector2(99 + x / 50, 99 + y / 50));
const toward = (turn, length = 1) => new Vector2(Math.cos(turn), Math.sin(turn)).multiplyScalar(length);

/** Samples the borders between regions as the GPU does: midway between two texels, and merged in blocks of two by two. */
function samplesOf(regionAt, weightOf = () => 1) {
  const blocks = new Map();
  for (let y = 0.5; y < side; y++) {
    for (let x = 0.5; x < side; x++) {
      for (const [dx, dy] of [
        [1, 0],
        [0, 1],
      ]) {
        const regions = [regionAt(new Vector2(x, y)), regionAt(new Vector2(x + dx, y + dy))];
        if (regions[0] === regions[1]) continue;
        const key = `${x >> 1} ${y >> 1}`;
        blocks.set(key, [...(blocks.get(key) ?? []), [x + dx / 2, y + dy / 2, weightOf(regions)]]);
      }
    }
  }
  return [...blocks.values()].map((block) => {
    const [x, y, weight] = [0, 1, 2].map(
      (i) => block.reduce((sum, sample) => sum + sample[i], 0) / block.length,
    );
    return { x, y, weight };
  });
}

const trace = (samples) => tracePolylines(samples, 20).map(({ vertices }) => vertices);
const polygon = (middle, turn, count) =>
  Array.from({ length: count + 1 }, (_, i) => toward(turn + (2 * Math.PI * i) / count, 80).add(middle));
const isLeftOf = ([a, b], point) => (b.x - a.x) * (point.y - a.y) > (b.y - a.y) * (point.x - a.x);
const isInside = (edges, point) => edges.every((edge) => isLeftOf(edge, point));

test("a polygon is one closed path, with a segment for each side", () => {
  check(center, angle, fc.integer({ min: 3, max: 8 }), (middle, turn, count) => {
    const edges = segmentsOf([polygon(middle, turn, count)]);
    const lines = trace(samplesOf((point) => isInside(edges, point)));
    expect(lines.map(({ length }) => length)).toEqual([count + 1]);
    expect(lines[0][0]).toEqual(lines[0].at(-1));
    expect(mismatch(segmentsOf(lines), edges)).toBeLessThan(halfPixel);
  });
});

test("a circle is one closed path within half a pixel, across a gap too", () => {
  check(center, angle, fc.integer({ min: 12, max: 90 }), (middle, turn, radius) => {
    const gap = toward(turn, radius).add(middle);
    const lines = trace(
      samplesOf((point) => point.distanceTo(middle) < radius).filter(
        (sample) => gap.distanceTo(sample) > 1.5,
      ),
    );
    expect(lines).toHaveLength(1);
    expect(lines[0][0]).toEqual(lines[0].at(-1));
    for (const [a, b] of segmentsOf(lines))
      for (const t of [0, 0.5])
        expect(Math.abs(a.clone().lerp(b, t).distanceTo(middle) - radius)).toBeLessThan(halfPixel);
  });
});

test("at a junction the through line stays one path, and the other one touches it", () => {
  check(center, angle, fc.integer({ min: 35, max: 145 }), (middle, turn, degrees) => {
    const [bar, stem] = [turn, turn + MathUtils.degToRad(degrees)].map((each) => [
      middle,
      toward(each).add(middle),
    ]);
    const samples = samplesOf((point) => isLeftOf(bar, point) && 1 + isLeftOf(stem, point));
    const lines = trace(samples.filter((sample) => middle.distanceTo(sample) < 80));
    const spanOf = (line) => Math.round(line[0].distanceTo(line.at(-1)) / 20);
    lines.sort((a, b) => spanOf(b) - spanOf(a));
    expect(lines.map(spanOf)).toEqual([8, 4]);
    const gaps = [0, -1].map((end) => distanceTo(segmentsOf([lines[0]]), lines[1].at(end)));
    expect(Math.min(...gaps)).toBeLessThan(halfPixel);
  });
});

test("two lines a texel apart become one, and two lines five texels apart stay two", () => {
  check(center, angle, fc.constantFrom([0.8, 1], [1.2, 1], [5, 2]), (middle, turn, [spacing, count]) => {
    const across = toward(turn);
    const samples = samplesOf((point) =>
      MathUtils.clamp(Math.floor(point.sub(middle).dot(across) / spacing), -1, 1),
    );
    const lines = trace(samples.filter((sample) => middle.distanceTo(sample) < 80));
    expect(lines).toHaveLength(count);
    for (const line of lines) expect(line[0].distanceTo(line.at(-1))).toBeGreaterThan(150);
  });
});

test("a loop is divided where its weight changes, and a light speck is dropped", () => {
  const ring = samplesOf((point) => point.distanceTo({ x: 100, y: 100 }) < 60).map((sample) => ({
    ...sample,
    weight: Number(sample.x > 100),
  }));
  const speck = [0, 2, 4, 6].map((x) => ({ x, y: 5, weight: 0 }));
  const lines = tracePolylines([...ring, ...speck], 20);
  expect(lines.map(({ isSilhouette }) => isSilhouette).sort()).toEqual([false, true]);
  for (const { vertices, isSilhouette } of lines)
    for (const { x } of vertices) expect((isSilhouette ? 1 : -1) * (x - 100)).toBeGreaterThan(-3);
});

test("a very long zigzag is one line with all its corners", () => {
  const samples = Array.from({ length: 60001 }, (_, i) => ({
    x: i,
    y: 2 * Math.abs((i % 20) - 10),
    weight: 1,
  }));
  expect(trace(samples).map(({ length }) => Math.round(length / 1000))).toEqual([6]);
});

test("any cloud of samples gives finite lines that stay near them", () => {
  const sample = fc.record({
    x: fc.nat(400).map((x) => x / 10),
    y: fc.nat(400).map((y) => y / 10),
    weight: fc.constantFrom(0, 0.4, 1),
  });
  check(fc.array(sample, { maxLength: 400, size: "max" }), (samples) => {
    for (const vertex of trace(samples).flat())
      expect(Math.min(...samples.map((each) => vertex.distanceTo(each)))).toBeLessThan(5);
  });
});
