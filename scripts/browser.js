// Finds and starts Chrome or Chromium for the tests, the benchmark and the pictures.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright";

const commands = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const usualPlaces = [
  "/usr/bin/chromium",
  "/opt/google/chrome/chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Google\\Chrome\\Application\\chrome.exe",
];

const quiet = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];
const software = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  // With these features, ANGLE has each shader optimised more than once.
  "--disable-angle-features=supportsGraphicsPipelineLibrary,warmUpPipelineCacheAtLink",
  // Without these, WebGPURenderer falls back to WebGL.
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
];
/** Mesa's software renderer has extensions that SwiftShader lacks and real GPUs have. It has no WebGPU. */
const mesa = ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"];
const hardware = ["--enable-gpu", "--ignore-gpu-blocklist", "--enable-unsafe-swiftshader"];

/** @returns {string | undefined} */
function findBrowser() {
  const { CHROME_PATH, PATH = "" } = process.env;
  if (CHROME_PATH && !existsSync(CHROME_PATH)) {
    throw new Error(`CHROME_PATH names ${CHROME_PATH}, which does not exist.`);
  }
  const onPath = PATH.split(delimiter).flatMap((folder) => commands.map((name) => join(folder, name)));
  return CHROME_PATH || [...onPath, ...usualPlaces, chromium.executablePath()].find(existsSync);
}

/** Does nothing if there is one. */
export function installBrowser() {
  if (findBrowser()) return;
  // Ubuntu has this file too, but its package is a snap, which does not run in a container.
  const isDebian = existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release");
  const command =
    isDebian && process.getuid?.() === 0
      ? "apt-get update && apt-get install --yes --no-install-recommends chromium fonts-dejavu-core"
      : "npx playwright install chromium";
  execSync(command, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}

/**
 * The browser renders in software, unless `gpu` is set: with SwiftShader, or with Mesa if `MESA` is set.
 * @param {{ gpu?: boolean }} [options]
 * @returns {import("playwright").LaunchOptions}
 */
export function launchOptions({ gpu = Boolean(process.env.GPU) } = {}) {
  const useMesa = !gpu && Boolean(process.env.MESA);
  return {
    env: { ...process.env, ...(useMesa && { EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" }) },
    executablePath: findBrowser(),
    args: [
      ...quiet,
      "--enable-unsafe-webgpu",
      "--js-flags=--expose-gc",
      ...(gpu ? hardware : useMesa ? mesa : software),
    ],
  };
}

/** @type {(options?: { gpu?: boolean }) => Promise<import("playwright").Browser>} */
export function launchBrowser(options) {
  installBrowser();
  return chromium.launch(launchOptions(options));
}
