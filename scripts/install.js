// Installs the dependencies if they are missing or older than the lock file.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

/** @type {(path: string) => number} */
const modifiedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modifiedAt("node_modules/.package-lock.json") < modifiedAt("package-lock.json")) {
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { stdio: "inherit" });
}
