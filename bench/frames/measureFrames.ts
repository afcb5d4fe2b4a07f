import { HalfFloatType, RedFormat, type RenderTarget } from "three";
import { type Size, snapshot } from "../scene.js";
import { describeRatio, interleave, median } from "../statistics.js";
import { table } from "../table.js";
import { checkPicture } from "./checkPicture.js";
import type { Contender, CreateSuite } from "./Suite.js";

/** A batch is about this long, and at least one frame: enough to dwarf the wait for its last pixel. */
const batchMilliseconds = 45;

/** What the formats take of the targets that a frame draws to. The canvas is not counted. */
function targetBytes({ renderer, render }: Contender): number {
  const targets = new Set<RenderTarget>();
  const { setRenderTarget } = renderer;
  renderer.setRenderTarget = (target: RenderTarget | null, ...rest): void => {
    if (target) targets.add(target);
    setRenderTarget.call(renderer, target, ...rest);
  };
  // Two frames, since a composer may swap its buffers.
  render();
  render();
  renderer.setRenderTarget = setRenderTarget;

  let bytes = 0;
  for (const { width, height, samples, texture, depthBuffer, depthTexture } of targets) {
    const color = texture.format === RedFormat ? 1 : texture.type === HalfFloatType ? 8 : 4;
    const depth = depthBuffer ? 4 : 0;
    bytes +=
      width *
      height *
      (color + (samples > 1 ? samples * (color + depth) + (depthTexture ? depth : 0) : depth));
  }
  return bytes;
}

async function timeBatch({ render, finish }: Contender, frames: number): Promise<number> {
  await finish();
  const start = performance.now();
  for (let frame = 0; frame < frames; frame++) render();
  await finish();
  return (performance.now() - start) / frames;
}

/** Frame times over a plain colour frame, without and with MSAA. */
export async function measureFrames(createSuite: CreateSuite, size: Size, rounds: number): Promise<string> {
  const rows: string[][] = [];
  let heading = "";
  for (const samples of [0, 4]) {
    const { title, contenders, dispose } = await createSuite(size, samples);
    heading = `${title}, ${size.join("x")}: frame time over the plain frame`;
    if (contenders.length === 0) return title;
    const baselines = contenders.map((_, i) =>
      contenders.findLastIndex(({ name }, j) => j <= i && name.startsWith("plain")),
    );

    // A cell of the check must span several marks of a pattern.
    const cells: Size = [Math.min(160, Math.floor(size[0] / 8)), Math.min(90, Math.floor(size[1] / 8))];
    const pictures = contenders.map(({ render, renderer }) => {
      render();
      return {
        points: snapshot(renderer.domElement, cells),
        means: snapshot(renderer.domElement, cells, true),
      };
    });
    for (const [i, { name, expected }] of contenders.entries())
      checkPicture(name, pictures[i], pictures[baselines[i]], expected);

    const frames = Math.ceil(batchMilliseconds / (await timeBatch(contenders[0], 4)));
    const times = await interleave(
      contenders.map((each) => () => timeBatch(each, frames)),
      rounds,
    );
    for (const [i, contender] of contenders.entries()) {
      const time =
        i === baselines[i]
          ? `${median(times[i]).toFixed(2)} ms`
          : describeRatio(times[i], times[baselines[i]]);
      rows[i] = [...(rows[i] ?? [contender.name]), time, (targetBytes(contender) / 1e6).toFixed(0)];
    }
    dispose();
  }
  return table(heading, ["", "no MSAA", "target MB", "4x MSAA", "target MB"], rows);
}
