import { fitFormula, fitLevels, NoirRenderer, presets } from "three-noir";
import {
  camera,
  createKnots,
  createRenderer,
  destroyRenderer,
  finish,
  type Size,
  snapshot,
} from "./scene.js";
import { describeRatio, interleave, mean, median, nextTask } from "./statistics.js";
import { table } from "./table.js";

/** The adaptive formula works between frames, so it is timed over unbroken runs of whole frames. */
export async function measureAdaptive(size: Size): Promise<string> {
  const renderer = createRenderer(size);
  const scene = createKnots();
  const formulas = ["rec601", "adaptive"] as const;
  const longest = formulas.map((): number[] => []);

  const timers = formulas.map((formula, i) => {
    const pass = new NoirRenderer(renderer, { ...presets.noir, formula });
    return async (): Promise<number> => {
      const times: number[] = [];
      for (let last = performance.now(), end = last + 1000; last < end; last += times[times.length - 1]) {
        pass.render(scene, camera);
        finish(renderer);
        await nextTask();
        times.push(performance.now() - last);
      }
      longest[i].push(Math.max(...times));
      return mean(times);
    };
  });
  const times = await interleave(timers, 5);

  renderer.render(scene, camera);
  const picture = snapshot(renderer.domElement, size);
  const timeFit = (hues: boolean) => (): number => {
    const start = performance.now();
    fitFormula(picture, { hues });
    return performance.now() - start;
  };
  const timeLevels = (source: Parameters<typeof fitLevels>[0]) => (): number => {
    renderer.render(scene, camera);
    finish(renderer);
    const start = performance.now();
    fitLevels(source);
    return performance.now() - start;
  };
  const fits = [timeFit(false), timeFit(true), timeLevels(picture), timeLevels(renderer.domElement)];
  const [weights, hues, levels, canvasLevels] = (await interleave(fits, 15)).map((each) =>
    median(each).toFixed(1),
  );
  destroyRenderer(renderer);

  return table(
    `The adaptive formula, ${size.join("x")}. fitFormula takes ${weights} ms on the whole frame, or ${hues} ms with hues. fitLevels takes ${levels} ms, or ${canvasLevels} ms on the canvas.`,
    ["", "mean frame, ms", "over rec601", "longest frame of a second, ms"],
    formulas.map((formula, i) => [
      formula,
      median(times[i]).toFixed(2),
      describeRatio(times[i], times[0]),
      median(longest[i]).toFixed(1),
    ]),
  );
}
