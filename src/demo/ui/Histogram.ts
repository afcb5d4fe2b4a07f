import { toGrey } from "three-noir";
import { byId, create, snapshot } from "./page.js";

const updateMilliseconds = 300;
const bins = 64;

/** Shows the histogram of the picture, from black to white. */
export class Histogram {
  private readonly sample = create("canvas", { width: 128, height: 72 });
  private sampledAt = Number.NEGATIVE_INFINITY;

  /** Reading the canvas stalls the GPU, so a moving picture is read only now and then. */
  measure(canvas: HTMLCanvasElement, isStill: boolean): void {
    if (!isStill && performance.now() - this.sampledAt < updateMilliseconds) return;
    this.sampledAt = performance.now();
    const { width, height } = this.sample;
    const { data } = snapshot(canvas, this.sample).getImageData(0, 0, width, height);
    const counts = new Array<number>(bins).fill(0);
    for (let i = 0; i < data.length; i += 4) {
      const grey = toGrey([data[i] / 255, data[i + 1] / 255, data[i + 2] / 255]);
      counts[Math.min(bins - 1, Math.floor(grey * bins))] += data[i + 3] / 255;
    }
    // The square root keeps a night scene's blacks from flattening the rest.
    const tallest = Math.max(1, ...counts);
    const bars = counts.map((count, bin) => `V${(1 - Math.sqrt(count / tallest)).toFixed(3)}H${bin + 1}`);
    byId("histogram").setAttribute("d", `M0 1${bars.join("")}V1Z`);
  }
}
