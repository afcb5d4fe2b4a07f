import { resolve } from "node:path";
import { playwright } from "@vitest/browser-playwright";
import { defineConfig } from "vitest/config";
import { launchOptions } from "../scripts/browser.js";
import { aliasesForThree } from "../scripts/threeVersion.js";
import { entryAliases } from "../vite.config.js";

const { FULL, BUILT, THREE } = process.env;

/** The build minifies the shaders, so the tests can also run on its output. */
const libraryAliases = entryAliases.map(({ find, replacement }) => ({
  find,
  replacement: BUILT ? replacement.replace(/src([\\/][^\\/]+)\.ts$/, "dist$1.js") : replacement,
}));

/** Loads the library anew under `#secondCopy/`, as in an application that has two versions of it. */
const secondCopy = {
  name: "second-copy",
  enforce: "pre",
  async resolveId(source, importer) {
    if (source.startsWith("#secondCopy/"))
      return `${resolve(import.meta.dirname, "../src", source.split("/")[1])}?copy`;
    if (!importer?.endsWith("?copy") || !source.startsWith(".") || source.endsWith("?raw")) return undefined;
    return `${(await this.resolve(source, importer.replace("?copy", ""))).id}?copy`;
  },
};

const filesIn = (folders) => folders.map((folder) => `test/${folder}/**/*.test.js`);

const inNode = (name, test) => ({ extends: true, test: { name, include: filesIn([name]), ...test } });

/** They share one built site and one packed library. Each file starts a browser of its own. */
const built = { globalSetup: ["test/support/buildOnce.js"], maxWorkers: 2 };

const inBrowser = (name, folders) => ({
  extends: true,
  // The renderers that a test of both kinds reaches through `#hosts`.
  resolve: {
    alias: [{ find: "#hosts", replacement: resolve(import.meta.dirname, `support/${name}Hosts.js`) }],
  },
  test: {
    name,
    include: filesIn(folders),
    setupFiles: ["test/support/setup.js"],
    // A browser compiles all its tabs' shaders on one thread.
    fileParallelism: false,
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      provider: playwright({ launchOptions: launchOptions() }),
      instances: [{ browser: "chromium" }],
    },
  },
});

/** The projects of a group run side by side, and the groups in turn. More at once would starve each other. */
const inGroups = (...groups) =>
  groups.flatMap((projects, i) =>
    projects.map((project) => ({ ...project, test: { ...project.test, sequence: { groupOrder: i + 1 } } })),
  );

/** A run in which every test was skipped has shown nothing. */
const failIfNothingRan = {
  onTestRunEnd(modules) {
    if (modules.some((module) => [...module.children.allTests("passed")].length > 0)) return;
    console.error("No test has passed.");
    process.exitCode = 1;
  },
};

export default defineConfig({
  root: resolve(import.meta.dirname, ".."),
  cacheDir: `node_modules/.vite/three-${THREE ?? "pinned"}`,
  resolve: { alias: [...libraryAliases, ...(THREE ? aliasesForThree(THREE) : [])] },
  plugins: [secondCopy],
  define: { "import.meta.env.FULL": JSON.stringify(FULL ?? "") },
  // A dependency found late would reload the page in the middle of a test.
  optimizeDeps: { noDiscovery: true, include: ["iwer", "fast-check"] },
  test: {
    reporters: ["default", failIfNothingRan],
    // Only against a hang: on shared cores, a test of the demo can take minutes.
    testTimeout: 600_000,
    expect: { poll: { timeout: 30_000 } },
    hookTimeout: 600_000,
    projects: inGroups(
      [inNode("core")],
      [inBrowser("smoke", ["smoke"])],
      [
        inBrowser("webgl", ["webgl", "parity", "situations/both", "situations/webgl"]),
        inBrowser("webgpu", ["webgpu", "parity", "situations/both", "situations/webgpu"]),
      ],
      ["demo", "package", ...(FULL ? ["browsers"] : [])].map((name) => inNode(name, built)),
    ),
  },
});
