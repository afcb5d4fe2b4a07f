import { readdirSync, readFileSync } from "node:fs";
import { posix, resolve } from "node:path";
import { defineConfig } from "vite";
import glsl from "vite-plugin-glsl";

/** @type {(path: string) => string} */
const fromRoot = (path) => resolve(import.meta.dirname, path);

/** The demo, the benchmark and the tests import the library by its public names. */
export const entryAliases = [
  { find: /^three-noir$/, replacement: fromRoot("src/index.ts") },
  { find: /^three-noir\/(postprocessing|react|tsl|tsl\/react)$/, replacement: fromRoot("src/$1.ts") },
];

/** Hands a shader to the GLSL plugin, where Vite alone would import its text as it is. */
const shaderAlias = { find: /^.*\/shaders\/([\w/]+\.\w+)\?raw$/, replacement: fromRoot("shaders/$1") };

const entryPoints = ["index", "postprocessing", "react", "tsl", "tsl/react"];

/**
 * The modules behind the exports. As extra entries, they make the build split its chunks by which exports need them, so a
 * user's bundler can drop whole chunks.
 */
const exportedModules = ["index", "tsl", "core/shared"].flatMap((name) => {
  const exports = readFileSync(fromRoot(`src/${name}.ts`), "utf8").matchAll(
    /^export \{[^}]*\} from "(.*)\.js"/gm,
  );
  return [...exports].map(([, path]) => posix.join(name, "..", path));
});

/** @type {import("vite").BuildEnvironmentOptions} */
const library = {
  lib: {
    entry: Object.fromEntries([...entryPoints, ...exportedModules].map((name) => [name, `src/${name}.ts`])),
    formats: ["es"],
  },
  copyPublicDir: false,
  minify: false,
  sourcemap: true,
  rolldownOptions: {
    external: [/^three($|\/)/, "postprocessing", "react", "@react-three/fiber"],
    // Inlining a shader's text would leave an empty import behind, which bundlers warn about.
    optimization: { inlineConst: false },
    output: {
      entryFileNames: "[name].js",
      chunkFileNames: "chunks/[name].js",
      // The GLSL compresses better when it is all in one place.
      codeSplitting: { groups: [{ name: "shaders", test: /\/shaders\// }] },
    },
  },
};

const examples = readdirSync(fromRoot("examples")).filter((name) => name.endsWith(".html"));
const pages = ["index.html", "bench/index.html", ...examples.map((name) => `examples/${name}`)];

/** @type {import("vite").BuildEnvironmentOptions} */
const site = {
  outDir: "build",
  chunkSizeWarningLimit: 1500,
  rolldownOptions: { input: pages },
};

/** @type {import("vite").Connect.NextHandleFunction} */
function addSlash(request, response, next) {
  const [, folder, query = ""] = request.url?.match(/\/(examples|bench)(\?.*)?$/) ?? [];
  if (folder) response.writeHead(302, { location: `${folder}/${query}` }).end();
  else next();
}

/**
 * As a host of pages does. A folder's links are relative, and would break without its slash.
 * @type {import("vite").Plugin}
 */
const folderRedirects = {
  name: "folder-redirects",
  configureServer: ({ middlewares }) => void middlewares.use(addSlash),
  configurePreviewServer: ({ middlewares }) => void middlewares.use(addSlash),
};

export default defineConfig(({ command, mode }) => ({
  base: "./",
  resolve: { alias: command === "build" ? [...entryAliases, shaderAlias] : entryAliases },
  plugins: command === "build" ? [glsl({ minify: true })] : [folderRedirects],
  // Pre-bundling would move these away from the decoders that they find by relative URL.
  optimizeDeps: {
    entries: pages,
    exclude: ["three/addons/loaders/DRACOLoader.js", "three/addons/loaders/KTX2Loader.js"],
  },
  build: mode === "library" ? library : site,
}));
