import { REVISION } from "three";
import { measureAdaptive } from "./adaptive.js";
import { measureContrast } from "./contrast.js";
import { measureCpu } from "./cpu.js";
import { measureFrames } from "./frames/measureFrames.js";
import { webglField } from "./frames/webglField.js";
import { webgpuField } from "./frames/webgpuField.js";
import { createRenderer, type Size } from "./scene.js";

const form = document.forms[0];
const status = document.querySelector("[role=status]") as HTMLElement;
const report = document.querySelector("pre") as HTMLElement;

function gpuName(): string {
  const renderer = createRenderer([1, 1]);
  const gl = renderer.getContext();
  const debug = gl.getExtension("WEBGL_debug_renderer_info");
  return gl.getParameter(debug?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
}

async function run(settings: Record<string, string>): Promise<void> {
  const sizes = settings.sizes.split(",").map((size) => size.split("x").map(Number) as Size);
  const rounds = Number(settings.rounds);
  const parts: Record<string, (() => Promise<string>)[]> = {
    webgl: sizes.map((size) => () => measureFrames(webglField, size, rounds)),
    webgpu: sizes.map((size) => () => measureFrames(webgpuField, size, rounds)),
    adaptive: [() => measureAdaptive(sizes[sizes.length - 1])],
    cpu: [() => measureCpu(rounds)],
    contrast: [measureContrast],
  };

  report.textContent = `GPU: ${gpuName()}\nthree r${REVISION}, ${navigator.userAgent}\n`;
  for (const name of settings.parts.split(",")) {
    if (!Object.hasOwn(parts, name))
      throw new Error(`"${name}" is not one of ${Object.keys(parts).join(", ")}.`);
    status.textContent = `Measuring ${name}…`;
    for (const measure of parts[name]) report.textContent += `\n${await measure()}\n`;
  }
}

// The form submits to this page, so a link with a query runs at once.
if (location.search) {
  for (const [name, value] of new URLSearchParams(location.search)) form[name]?.setAttribute("value", value);
  try {
    await run(Object.fromEntries(new FormData(form)) as Record<string, string>);
    status.textContent = "Done.";
  } catch (error) {
    status.textContent = `Failed: ${error}`;
  }
}
