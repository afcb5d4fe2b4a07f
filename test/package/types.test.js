import { readFileSync } from "node:fs";
import { join } from "node:path";
import { presets } from "three-noir";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { LanguageServer } from "../support/LanguageServer.js";
import { checkout, Project } from "../support/Project.js";

const project = new Project();
const server = new LanguageServer(project.folder);
const compilerOptions = { strict: true, module: "preserve", target: "es2022", noEmit: true, types: [] };
const typeCheck = (where) => where.run(`"${checkout}/node_modules/.bin/tsc"`);

beforeAll(async () => {
  project.installTarball(
    "three",
    "@types/three",
    "postprocessing",
    "react",
    "@types/react",
    "@react-three/fiber",
  );
  project.write(
    "tsconfig.json",
    JSON.stringify({ compilerOptions: { ...compilerOptions, skipLibCheck: true } }),
  );
  await server.start();
});
afterAll(() => {
  server.stop();
  project.remove();
});

const entries = {
  index: "three-noir",
  postprocessing: "three-noir/postprocessing",
  react: "three-noir/react",
  tsl: "three-noir/tsl",
};
const look = Object.keys(presets.plain);
const material = [
  "map",
  "color",
  "lightDirection",
  "lightPower",
  "lightAmbient",
  "formula",
  "intensity",
  "lights",
];
const handle = [...look, "region", "regionFeather", "regionInvert", "regionSpace"];

/** How each API is made, with `_` for its options; those options; and its methods. */
const apis = [
  ["index.applyGreyscale(null!, _)", handle, ["setValues", "setIntensityAt", "getIntensityAt", "dispose"]],
  ["tsl.applyGreyscale(null!, _)", handle, ["setValues"]],
  ["new index.NoirRenderer(null!, _)", [...look, "samples"], ["setValues", "render", "dispose"]],
  [
    "new index.NoirPass(_)",
    [...look, "inputColorSpace", "camera"],
    ["setValues", "render", "setSize", "dispose"],
  ],
  ["new postprocessing.NoirEffect(_)", [...look, "camera"], ["setValues", "dispose"]],
  ["tsl.noir(null!, _)", [...look, "camera"], ["setValues"]],
  ["new index.GreyscaleMaterial(_)", material, ["setValues", "copy", "toJSON", "fromJSON"]],
  ["new tsl.GreyscaleNodeMaterial(_)", material, ["setValues", "copy", "toJSON", "fromJSON"]],
];

let fileCount = 0;
function hovers(lines) {
  const imports = Object.entries(entries).map(([name, path]) => `import * as ${name} from "${path}";`);
  const [name, text] = [`hover${fileCount++}.ts`, [...imports, ...lines].join("\n")];
  project.write(name, text.replaceAll("¦", ""));
  return server.hovers(name, text);
}

const lacking = (help, pattern) => Object.keys(help).filter((line) => !pattern.test(help[line]));

test("every export has help on hover, and every class and function an example", async () => {
  const [typeLines, valueLines] = [[], []];
  for (const entry of Object.keys(entries)) {
    const read = (name) =>
      readFileSync(join(project.folder, `node_modules/three-noir/dist/${name}.d.ts`), "utf8");
    const declarations = read(entry).replace(/export \* from "(.*)\.js"/, (_, name) => read(name));
    const module = await import(entries[entry]);
    const listed =
      declarations
        .match(/^export (type )?\{[^}]*\}/gm)
        ?.join()
        .match(/\w+(?=,| })/g) ?? [];
    for (const name of new Set([...listed, ...Object.keys(module)])) {
      if (name in module) valueLines.push(`${entry}.¦${name};`);
      else typeLines.push(`type ${entry}${name} = ${entry}.¦${name};`);
    }
  }
  const [types, values] = [await hovers(typeLines), await hovers(valueLines)];
  expect(Object.keys({ ...types, ...values }).length).toBeGreaterThan(30);
  expect(lacking(types, /\w+ \w+ \w+/)).toEqual([]);
  expect(lacking(values, /example/)).toEqual(["index.¦formulaNames;", "tsl.¦formulaNames;"]);
});

test.each(apis)(
  "every option of %s tells its default, and its range if it has one",
  async (create, options, methods) => {
    const given = options.map((name) => `${create.replace("_", `{ ¦${name}: undefined }`)};`);
    const read = (name) => `(${create.replace("_", "{}")}).¦${name};`;
    const help = await hovers([...given, ...options.map(read)]);
    expect(lacking(help, /Default/)).toEqual([]);

    const isNumber = (line) =>
      /¦(lightPower|lightAmbient|samples)\b/.test(line) ||
      (typeof presets.plain[line.match(/¦(\w+)/)[1]] === "number" && !/¦\w+(Color|Tint)\b/.test(line));
    expect(lacking(help, /\d to \d/).filter(isNumber)).toEqual([]);
    expect(lacking(await hovers(methods.map(read)), /\w+ \w+ \w+/)).toEqual([]);
  },
);

test("every preset has help", async () => {
  expect(
    lacking(await hovers(Object.keys(presets).map((name) => `index.presets.¦${name};`)), /\w+ \w+ \w+/),
  ).toEqual([]);
});

test("the root entry's types hold on the oldest three, with every library checked", () => {
  const oldest = new Project().installTarball();
  onTestFinished(() => oldest.remove());
  oldest.run("npm install three@0.170.0 @types/three@0.170.0");
  oldest.write("tsconfig.json", JSON.stringify({ compilerOptions }));
  oldest.write(
    "main.ts",
    `import { Scene, WebGLRenderer } from "three";
    import { applyGreyscale, GreyscaleMaterial, mixLooks, NoirRenderer, presets } from "three-noir";
    const noir = new NoirRenderer(new WebGLRenderer(), presets.noir);
    noir.grain = noir.formula = noir.samples = noir.shadowTint = undefined;
    const handle = applyGreyscale(new Scene(), presets.hardboiled).setValues(mixLooks(presets.noir, {}, 0.5));
    handle.intensity = new GreyscaleMaterial().lightPower = undefined;
    export const sum: number = noir.grain + handle.intensity;
    // @ts-expect-error
    handle.formula = "adaptive";`,
  );
  expect(typeCheck(oldest)).toBe("");
});
