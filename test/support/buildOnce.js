import { execSync } from "node:child_process";
import { mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkout, tarball } from "./Project.js";

/** Builds the site and packs the library. Each project that needs them calls this, and the first does the work. */
export function setup() {
  if (globalThis.isNoirBuilt) return;
  const run = (command) =>
    execSync(command, { cwd: checkout, encoding: "utf8", env: { ...process.env, NODE_ENV: "production" } });
  run("npm run build:demo");
  mkdirSync(dirname(tarball), { recursive: true });
  const name = run(`npm pack --silent --pack-destination "${dirname(tarball)}"`)
    .trim()
    .split("\n")
    .at(-1);
  renameSync(join(dirname(tarball), name), tarball);
  globalThis.isNoirBuilt = true;
}
