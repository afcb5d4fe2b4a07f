import { HalfFloatType, RedFormat, type RenderTarget, RGFormat, UnsignedShortType } from "three";
import { type Size, snapshot, subjects } from "../scene.js";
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
  const depthTextures = new Set<unknown>();
  for (const { width, height, samples, texture, depthBuffer, depthTexture } of targets) {
    const channels = texture.format === RedFormat ? 1 : texture.format === RGFormat ? 2 : 4;
    const color = channels * (texture.type === HalfFloatType ? 2 : 1);
    // Two targets may share a depth texture.
    const depth =
      !depthBuffer || depthTextures.has(depthTexture) ? 0 : depthTexture?.type === UnsignedShortType ? 2 : 4;
    if (depthTexture) depthTextures.add(depthTexture);
    const multisampled = samples * (color + depth) + (depthTexture ? depth : 0);
    bytes += width * height * (color + (samples > 1 ? multisampled : depth));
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

function checkPictures(contenders: Contender[], size: Size): void {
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
    checkPicture(name, pictures[i], pictures[0], expected);
}

/** Frame times over a plain colour frame, for each subject, without and with MSAA. */
export async function measureFrames(createSuite: CreateSuite, size: Size, rounds: number): Promise<string> {
  const head = [""];
  const rows: string[][] = [];
  const megabytes: string[][] = [];
  let heading = "";
  for (const [subjectName, subject] of Object.entries(subjects)) {
    for (const samples of [0, 4]) {
      const { title, contenders, dispose } = await createSuite(subject, size, samples);
      heading = `${title}, ${size.join("x")}: frame time over the plain frame`;
      if (contenders.length === 0) return title;
      checkPictures(contenders, size);

      const frames = Math.ceil(batchMilliseconds / (await timeBatch(contenders[0], 4)));
      const times = await interleave(
        contenders.map((each) => () => timeBatch(each, frames)),
        rounds,
      );
      head.push(samples > 0 ? `${subjectName}, 4x MSAA` : subjectName);
      for (const [i, contender] of contenders.entries()) {
        rows[i] ??= [contender.name];
        rows[i].push(i === 0 ? `${median(times[0]).toFixed(2)} ms` : describeRatio(times[i], times[0]));
        megabytes[i] ??= [];
        megabytes[i][Math.sign(samples)] = (targetBytes(contender) / 1e6).toFixed(0);
      }
      dispose();
    }
  }
  return table(
    heading,
    [...head, "target MB"],
    rows.map((row, i) => [...row, megabytes[i].join(", ")]),
  );
}
