// Lets the tests run on another release of three: THREE=0.170.0, or THREE=latest.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** Some releases lack these, so the tests keep the pinned copies, as an application would. */
const droppedAddons = [
  "pipelines/MeshletDrawingPipeline.js",
  "objects/Refractor.js",
  "objects/Water2.js",
  "postprocessing/GTAOPass.js",
  "postprocessing/TAARenderPass.js",
];

/** @type {(version: string) => string} */
const folderOf = (version) => resolve("node_modules/.cache", `three-${version}`);

/**
 * Installs that release beside the pinned one.
 * @param {string} version
 */
export function installThree(version) {
  const flags = ["--prefix", folderOf(version), "--no-save", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", `three@${version}`, ...flags], { stdio: "inherit" });
}

/**
 * @param {string} version
 * @returns {import("vite").Alias[]}
 */
export function aliasesForThree(version) {
  const three = `${folderOf(version)}/node_modules/three`;
  const missing = droppedAddons.filter((addon) => !existsSync(`${three}/examples/jsm/${addon}`));
  return [
    ...missing.map((addon) => ({
      find: `three/addons/${addon}`,
      replacement: resolve("node_modules/three/examples/jsm", addon),
    })),
    { find: /^three$/, replacement: `${three}/build/three.module.js` },
    { find: /^three\/(webgpu|tsl)$/, replacement: `${three}/build/three.$1.js` },
    { find: /^three\/(addons|examples\/jsm)\//, replacement: `${three}/examples/jsm/` },
  ];
}
