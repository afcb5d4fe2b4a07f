import { REVISION } from "three";
import { measureAdaptive } from "./adaptive.js";
import { measureCompile } from "./compile.js";
import { measureContrast } from "./contrast.js";
import { measureCpu } from "./cpu.js";
import { measureExports } from "./exports.js";
import { measureFrames } from "./frames/measureFrames.js";
import { objectsSuite } from "./frames/objectsSuite.js";
import { webglSuite } from "./frames/webglSuite.js";
import { webgpuSuite } from "./frames/webgpuSuite.js";
import { createRenderer } from "./scene.js";
import { readSettings, type Settings } from "./settings.js";

const form = document.forms[0];
const [runButton, stopButton] = form.querySelectorAll("button");
const status = document.querySelector("[role=status]") as HTMLElement;
const report = document.querySelector("pre") as HTMLElement;

function gpuName(): string {
  const renderer = createRenderer([1, 1]);
  const gl = renderer.getContext();
  const debug = gl.getExtension("WEBGL_debug_renderer_info");
  return gl.getParameter(debug?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
}

async function measure({ sizes, parts, rounds }: Settings): Promise<void> {
  const steps: Record<Settings["parts"][number], (() => Promise<string>)[]> = {
    webgl: sizes.map((size) => () => measureFrames(webglSuite, size, rounds)),
    objects: sizes.map((size) => () => measureFrames(objectsSuite, size, rounds)),
    webgpu: sizes.map((size) => () => measureFrames(webgpuSuite, size, rounds)),
    adaptive: [() => measureAdaptive(sizes[sizes.length - 1])],
    cpu: [() => measureCpu(rounds)],
    exports: [() => measureExports(rounds)],
    compile: [() => measureCompile(rounds)],
    contrast: [measureContrast],
  };

  report.textContent = `GPU: ${gpuName()}\nthree r${REVISION}, ${navigator.userAgent}\n`;
  for (const name of parts) {
    status.textContent = `Measuring ${name}…`;
    for (const step of steps[name]) report.textContent += `\n${await step()}\n`;
  }
}

async function run(): Promise<void> {
  [runButton.disabled, stopButton.disabled] = [true, false];
  try {
    await measure(readSettings(form));
    status.textContent = "Done.";
  } catch (error) {
    status.textContent = `Failed: ${(error as Error).message}`;
  }
  [runButton.disabled, stopButton.disabled] = [false, true];
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  run();
});
// Only a new page is sure to free the GPU's memory at once.
stopButton.addEventListener("click", () => {
  location.replace(`?${new URLSearchParams([...new FormData(form)] as string[][])}`);
});

// A query fills the form in. It starts a run only if it says `run`.
const query = new URLSearchParams(location.search);
for (const input of form.querySelectorAll("input")) input.value = query.get(input.name) ?? input.value;
if (query.has("run")) run();
