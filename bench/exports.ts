import { NoirRenderer, presets } from "three-noir";
import { camera, createRenderer, destroyRenderer, finish, subjects } from "./scene.js";
import { interleave, median } from "./statistics.js";
import { table } from "./table.js";

async function timeOf(job: () => unknown): Promise<number> {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

/** The calls that make a file, from the call until the result is there. */
export async function measureExports(rounds: number): Promise<string> {
  const renderer = createRenderer([1280, 720], true);
  const [film, lines] = [presets.noir, presets.lineArt].map((look) => new NoirRenderer(renderer, look));
  const scenes = Object.values(subjects).map((createScene) => createScene());
  const jobs: Record<string, (scene: (typeof scenes)[number]) => Promise<unknown>> = {
    "renderStill, noir, A3 at 300 dpi": (scene) =>
      film.renderStill(scene, camera, { width: 4961, height: 3508 }),
    "renderSVG, 2000x1400": (scene) => lines.renderSVG(scene, camera, { width: 2000, height: 1400 }),
    "renderLUT, size 33": () => film.renderLUT(),
    "renderLUT, size 65": () => film.renderLUT({ size: 65 }),
  };
  const rows: string[][] = [];
  for (const [name, job] of Object.entries(jobs)) {
    const times = await interleave(
      scenes.map((scene) => () => timeOf(() => job(scene))),
      rounds,
    );
    rows.push([name, ...times.map((each) => median(each).toFixed(0))]);
  }

  // Both dithers use one shader, so the second frame only generates the noise. A page does that once.
  const dithered = new NoirRenderer(renderer, { pattern: "bayer" });
  dithered.render(scenes[0], camera);
  finish(renderer);
  const noise = await timeOf(() => dithered.setValues({ pattern: "noise" }).render(scenes[0], camera));
  destroyRenderer(renderer);
  return table(
    `Exports, in ms. The page's first frame with blue noise took ${noise.toFixed(1)} ms of CPU.`,
    ["", ...Object.keys(subjects)],
    rows,
  );
}
