// What programs are written against. A name may be added here, but none may leave or change.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { Object3D } from "three";
import { vec4 } from "three/tsl";
import * as root from "three-noir";
import * as postprocessing from "three-noir/postprocessing";
import * as tsl from "three-noir/tsl";
import { afterAll, beforeAll, expect, test } from "vitest";
import { defaults as look } from "../support/everyOption.js";
import { checkout, Project, tarball } from "../support/Project.js";

const project = new Project();
beforeAll(() => void project.installTarball("three"));
afterAll(() => project.remove());

const shared = `CustomFormula FilmOptions FitLevelsOptions Formula FormulaName GreyscaleHandle GreyscaleMaterialOptions GreyscaleOptions
  HueFormula LUTOptions Levels NoirOptions NoirRendererOptions Picture PresetName Region StillOptions filmFormula fitFormula fitLevels
  formulaNames mixLooks presets toGrey withoutGreyscale`;

test.each([
  ["index", `${shared} GreyscaleMaterial NoirPass NoirPassOptions NoirRenderer applyGreyscale`],
  ["postprocessing", "NoirEffect"],
  ["react", "Greyscale Noir useGreyscale"],
  ["tsl/react", "Greyscale Noir useGreyscale"],
  ["tsl", `${shared} GreyscaleNodeMaterial NoirNode NoirRenderer applyGreyscale noir`],
])("the values and types of the entry %s", (entry, names) => {
  const read = (name) =>
    readFileSync(join(project.folder, `node_modules/three-noir/dist/${name}.d.ts`), "utf8");
  const types = read(entry).replace(/export \* from "\.\/(.*)\.js"/, (_, name) => read(name));
  const found = types
    .replace(/^import .*|\/\*[\s\S]*?\*\/|^\/\/.*|\(.*/gm, "")
    .match(/\w+(?=,| })|(?<=function )\w+/g);
  expect(found.sort()).toEqual(names.split(/\s+/).sort());
});

const material = {
  map: null,
  color: { r: 1, g: 1, b: 1 },
  lightDirection: { x: -1, y: -1, z: -1 },
  lightPower: 1,
  lightAmbient: 0.2,
  formula: "average",
  intensity: 1,
  lights: false,
};
const method = expect.any(Function);
const region = { region: null, regionFeather: 0, regionInvert: false, regionSpace: null };
const handle = { ...look, ...region, setIntensityAt: method, getIntensityAt: method };

// NoirRenderer needs a browser: test/webgl holds its `samples`, and the parity suite its other options.
test.each([
  ["NoirPass", () => new root.NoirPass(), { ...look, inputColorSpace: "srgb-linear" }],
  ["NoirEffect", () => new postprocessing.NoirEffect(), look],
  ["noir", () => tsl.noir(vec4(1)), look],
  ["GreyscaleMaterial", () => new root.GreyscaleMaterial(), material],
  ["GreyscaleNodeMaterial", () => new tsl.GreyscaleNodeMaterial(), material],
  ["applyGreyscale", () => root.applyGreyscale(new Object3D()), handle],
  ["the TSL applyGreyscale", () => tsl.applyGreyscale(new Object3D()), handle],
])("the options and defaults of %s", (_, create, defaults) => {
  expect(create()).toMatchObject({ ...defaults, setValues: method, dispose: method });
});

test("the names of formulas and presets, and the options that a preset sets", () => {
  expect(root.formulaNames.join()).toBe("average,rec601,rec709,luminance,oklab,lightness,value");
  expect(Object.keys(root.presets).join()).toBe(
    "plain,noir,silent,sepia,infrared,redOnly,hardboiled,nitrate,infraredGlow,matte,comic,oneBit,newsprint,manga,engraving,lineArt",
  );
  for (const preset of Object.values(root.presets))
    expect(Object.keys(preset).sort()).toEqual(Object.keys(look).sort());
});

test("the build has source maps, and compact shaders", () => {
  const read = (path) => readFileSync(join(project.folder, "node_modules/three-noir/dist", path), "utf8");
  expect(JSON.parse(read("chunks/srgb.js.map")).sourcesContent[0]).toContain(
    "export function linearToSRGB(linear: number)",
  );
  expect(read("chunks/shaders.js")).toContain("vec4 noirLift(vec4 tone,NoirPixel pixel,float amount){");
});

test("publint and arethetypeswrong pass", () => {
  const tool = (command) => project.run(`"${checkout}"/node_modules/.bin/${command}`);
  expect(tool(`publint run --strict ${tarball}`)).toContain("All good");
  expect(tool(`attw --profile esm-only ${tarball}`)).toContain("three-noir/tsl");
});

/** Bundles a program that uses only these exports, as the README's sizes are measured. */
async function bundle(names, entry = "three-noir") {
  const { outputFiles, metafile } = await build({
    stdin: { contents: `export ${names} from "${entry}";`, resolveDir: project.folder },
    external: ["three", "postprocessing", "react", "@react-three/fiber"],
    bundle: true,
    minify: true,
    format: "esm",
    metafile: true,
    write: false,
  });
  const [{ text: code }] = outputFiles;
  const imports = [...new Set(Object.values(metafile.outputs)[0].imports.map(({ path }) => path))];
  return { code, imports, size: gzipSync(code, { level: 9 }).length };
}

test.each(["{ GreyscaleMaterial }", "*"])("export %s imports three alone", async (names) => {
  const { code, imports } = await bundle(names);
  expect(imports).toEqual(["three"]);
  expect(code).toContain("noirChannels");
});

test.each([
  ["{ GreyscaleMaterial }", "three-noir"],
  ["{ NoirPass }", "three-noir"],
  ["{ NoirEffect }", "three-noir/postprocessing"],
])("export %s leaves the handles out", async (names, entry) => {
  const handleMessage = "the object to grey";
  expect((await bundle("{ applyGreyscale }")).code).toContain(handleMessage);
  expect((await bundle(names, entry)).code).not.toContain(handleMessage);
});

test("each download size in the README is true, rounded up to a whole KB", async () => {
  const readme = readFileSync(join(checkout, "README.md"), "utf8");
  const rows = [...readme.matchAll(/^\| (?:`(\w+)`|Everything) +\| `(three-noir\S*)` +\| (\d+) KB/gm)];
  expect(rows.length).toBeGreaterThan(6);
  const sizes = [];
  for (const [, name, entry] of rows) sizes.push((await bundle(name ? `{ ${name} }` : "*", entry)).size);
  expect(
    sizes.map((size) => Math.ceil(size / 1000)),
    `${sizes}`,
  ).toEqual(rows.map((row) => Number(row[3])));
});

test("neither React entry holds the other renderer's code", async () => {
  const [webgl, webgpu] = [await bundle("*", "three-noir/react"), await bundle("*", "three-noir/tsl/react")];
  expect(webgl.imports.filter((name) => name.startsWith("three"))).toEqual(["three"]);
  expect(webgpu.code).not.toContain("noirChannels");
});
