import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../support/Project.js";

export const pages = [
  "README.md",
  "CHANGELOG.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(checkout, "docs")).map((name) => `docs/${name}`),
]
  .filter((name) => name.endsWith(".md"))
  .map((name) => ({ name, text: readFileSync(join(checkout, name), "utf8") }));

/** Every fenced block of the docs. */
export const snippets = pages.flatMap(({ name, text }) =>
  [...text.matchAll(/^```(\w*)\n([\s\S]*?)^```/gm)].map(([, language, code]) => ({
    page: name,
    language,
    code,
  })),
);

export const snippetWith = (text) => snippets.find(({ code }) => code.includes(text)).code;
export const appFolder = join(import.meta.dirname, "app");

/** Puts before a snippet the import of whatever it takes for granted. */
export function staged(code) {
  const names = ["renderer", "scene", "camera", "mesh", "texture"];
  const given = names.filter((name) => !code.includes(`const ${name} `));
  return `import { ${given} } from "./${code.includes("three-noir/tsl") ? "webgpu" : "webgl"}.js";\n${code}`;
}
