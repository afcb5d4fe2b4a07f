import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { shortenedFiles, shortProperties } from "../../scripts/shortenNames.js";
import { checkout, Project } from "../support/Project.js";

const commentOrString = /\/\*[\s\S]*?\*\/|\/\/.*|"(?:[^"\\\n]|\\.)*"/.source;

/**
 * Renames the names in the files that the build shortens, and type checks the result. The check fails where a name belongs to
 * another library, is written in a string, or is used by a page.
 */
function typeCheckWithRenamed(names) {
  const project = new Project();
  onTestFinished(() => project.remove());
  for (const path of ["src", "bench", "examples", "scripts", "vite.config.js", "tsconfig.json"])
    cpSync(join(checkout, path), join(project.folder, path), { recursive: true });
  const files = readdirSync(project.folder, { recursive: true }).filter((path) =>
    shortenedFiles.test(`/${path}`),
  );
  symlinkSync(join(checkout, "node_modules"), join(project.folder, "node_modules"));
  const token = new RegExp(`${commentOrString}|\\b(${names.join("|")})\\b`, "g");
  for (const path of files) {
    const source = readFileSync(join(checkout, path), "utf8");
    project.write(
      path,
      source.replace(token, (text, name) => (name ? `${name}_` : text)),
    );
  }
  return project.run("node_modules/.bin/tsc");
}

test("every property that the build shortens is private to the library", () => {
  expect(typeCheckWithRenamed([...shortProperties.keys()])).toBe("");
});

test("shortening another library's property, or a public one, would be caught", () => {
  expect(() => typeCheckWithRenamed(["invalidate"])).toThrow(
    /'invalidate_' does not exist on type 'RootState'/,
  );
  expect(() => typeCheckWithRenamed(["renderStill"])).toThrow(/src\/demo.*'renderStill'/);
});
