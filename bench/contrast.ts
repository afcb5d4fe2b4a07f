import { MathUtils } from "three";
import { type Formula, fitFormula, formulaNames } from "three-noir";
import { eScore, toLab } from "./eScore.js";
import { camera, createKnots, createRenderer, destroyRenderer, snapshot } from "./scene.js";
import { mean, nextTask } from "./statistics.js";
import { table } from "./table.js";

/** Stripes of random colours that all have one luminance. */
function chart(colorCount: number, lightness: number): ImageData {
  MathUtils.seededRandom(colorCount);
  const colors: number[][] = [];
  while (colors.length < colorCount) {
    const color = [0, 1, 2].map(() => MathUtils.seededRandom());
    if (Math.abs(toLab(color)[0] - lightness) < 0.5) colors.push([...color, 1]);
  }
  const width = 8 * colorCount;
  const data = new Uint8ClampedArray(4 * width * 32).map(
    (_, i) => 255 * colors[((i >> 2) % width) >> 3][i % 4],
  );
  return new ImageData(data, width);
}

function renderedFrames(): ImageData[] {
  const renderer = createRenderer([320, 180], true);
  const scene = createKnots();
  const frames = [11, 7, 4].map((distance) => {
    renderer.render(scene, camera.clone().translateZ(distance - camera.position.z));
    return snapshot(renderer.domElement, [320, 180]);
  });
  destroyRenderer(renderer);
  return frames;
}

export async function measureContrast(): Promise<string> {
  const sets = [[2, 3, 4, 6, 9, 14].map((count, i) => chart(count, 40 + 7 * i)), renderedFrames()];
  const rows: string[][] = [];
  for (const name of [...formulaNames, "fitFormula", "fitFormula, hues"] as const) {
    const formulaFor = (picture: ImageData): Formula =>
      name === "fitFormula" || name === "fitFormula, hues"
        ? fitFormula(picture, { hues: name !== "fitFormula" })
        : name;
    rows.push([
      name,
      ...sets.map((set) => mean(set.map((picture) => eScore(picture, formulaFor(picture)))).toFixed(3)),
    ]);
    await nextTask();
  }
  return table(
    "Colour contrast kept: mean E-score, 1 at best",
    ["", "6 equal-luminance charts", "3 rendered frames"],
    rows,
  );
}
