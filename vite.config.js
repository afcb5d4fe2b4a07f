import { resolve } from "node:path";
import { defineConfig } from "vite";

/** @type {(path: string) => string} */
const fromRoot = (path) => resolve(import.meta.dirname, path);

/** The demo, the benchmark and the tests import the library by its public names. */
export const entryAliases = [
  { find: /^three-noir$/, replacement: fromRoot("src/index.ts") },
  { find: /^three-noir\/(postprocessing|tsl)$/, replacement: fromRoot("src/$1.ts") },
];

/**
 * No minifier looks inside a string, so comments and spare spaces leave the GLSL here.
 * @type {import("vite").Plugin}
 */
export const compactShaders = {
  name: "compact-shaders",
  transform(code, id) {
    if (!/\/shaders\/\w+\.(glsl|vert|frag)\?raw$/.test(id)) return undefined;
    const text = JSON.parse(code.slice("export default ".length));
    const compact = text
      .replace(/\/\/.*/g, "")
      .replace(/\s*\n\s*/g, "\n")
      .replace(/ ([-+*/=?:<>]|[*=<]=) |(,) /g, "$1$2")
      .replace(/(\d\.)0\b|\b0(\.[1-9])/g, "$1$2")
      // A directive needs a line of its own.
      .replace(/(?<=[;{}(,*])\n(?!#)/g, "");
    return { code: `export default ${JSON.stringify(compact.trim())}`, map: { mappings: "" } };
  },
};

/** @type {import("vite").BuildEnvironmentOptions} */
const library = {
  lib: { entry: ["src/index.ts", "src/postprocessing.ts", "src/tsl.ts"], formats: ["es"] },
  copyPublicDir: false,
  minify: false,
  rolldownOptions: {
    external: [/^three($|\/)/, "postprocessing"],
    // One file for each module, so that a user's bundler can drop whole modules.
    output: { preserveModules: true, preserveModulesRoot: "src", entryFileNames: "[name].js" },
  },
};

/** @type {import("vite").BuildEnvironmentOptions} */
const site = {
  outDir: "build",
  chunkSizeWarningLimit: 1500,
  rolldownOptions: { input: ["index.html", "bench/index.html"] },
};

export default defineConfig(({ mode }) => ({
  base: "./",
  resolve: { alias: entryAliases },
  plugins: [compactShaders],
  // Pre-bundling would move these away from the decoders that they find by relative URL.
  optimizeDeps: {
    entries: ["index.html", "bench/index.html"],
    exclude: ["three/addons/loaders/DRACOLoader.js", "three/addons/loaders/KTX2Loader.js"],
  },
  build: mode === "library" ? library : site,
}));
