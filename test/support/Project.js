import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build, preview } from "vite";

export const checkout = resolve(import.meta.dirname, "../..");

/** Made once for a run, by buildOnce.js. */
export const tarball = join(checkout, "node_modules/.cache/three-noir.tgz");

/** Names a package at the version that the checkout has installed. */
export function pinned(name) {
  return `${name}@${JSON.parse(readFileSync(join(checkout, "node_modules", name, "package.json"))).version}`;
}

/** A user's project, empty at first, outside the checkout. */
export class Project {
  folder = mkdtempSync(join(tmpdir(), "three-noir-"));

  constructor() {
    this.write("package.json", '{ "type": "module" }');
  }

  write(name, text) {
    writeFileSync(join(this.folder, name), text);
  }

  copyIn(folder) {
    cpSync(folder, this.folder, { recursive: true });
  }

  /** Returns what the command printed. If it fails, the error holds that too. */
  run(command) {
    const env = { ...process.env, npm_config_prefer_offline: "true", npm_config_audit: "false" };
    try {
      return execSync(command, { cwd: this.folder, env, encoding: "utf8", stdio: "pipe" });
    } catch (error) {
      throw new Error(`${error.message}\n${error.stdout}`);
    }
  }

  installTarball(...others) {
    this.run(`npm install "${tarball}" ${others.map(pinned).join(" ")}`);
    return this;
  }

  /** Serves a page, or one that runs a module: built by Vite or, given an import map, as it is. */
  async serve({ module, importMap = "", html, plugins }) {
    const page =
      html ?? `${importMap}<body style="margin: 0"><script type="module" src="./${module}"></script>`;
    this.write("index.html", page.replace(/<script/, '<link rel="icon" href="data:,">$&'));
    const config = { root: this.folder, configFile: false, logLevel: "error", appType: "mpa" };
    if (!importMap) await build({ ...config, worker: { format: "es" } });
    const server = await preview({
      ...config,
      plugins,
      build: { outDir: importMap ? "." : "dist" },
      preview: { host: "127.0.0.1", port: 0 },
    });
    return { url: server.resolvedUrls.local[0], close: () => server.close() };
  }

  remove() {
    rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }
}
