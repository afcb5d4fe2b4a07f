import { cpSync, existsSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { checkout, Project } from "../support/Project.js";
import { expectToShow, openModule, useBrowser } from "../support/pages.js";
import { examples, readme } from "./readmeExamples.js";
import { appFolder, snippetWith, staged } from "./snippets.js";

const open = useBrowser();

/** Runs one of the README's install lines, on a repository of the working tree. */
function installFromGit(project, line) {
  const clone = new Project();
  const filter = (path) => path === checkout || !/^(\..*|node_modules|dist|build)$/.test(basename(path));
  cpSync(checkout, clone.folder, { recursive: true, filter });
  clone.run("git init && git add . && git -c user.name=test -c user.email=test@localhost commit -m test");
  project.run(line.replace("file:///path/to/three-noir", pathToFileURL(clone.folder)));
  clone.remove();
}

const installs = {
  "the tarball": (project) => project.installTarball("three", "postprocessing"),
  "a git URL": (project) => installFromGit(project, snippetWith("npm install three git")),
  "a git URL, with postprocessing": (project) => installFromGit(project, snippetWith(" postprocessing git")),
};

test("each example of the README is run here", () => expect(readme).toHaveLength(examples.length));

// An install from git builds the library again, so only a full run includes those.
describe.each(process.env.FULL ? Object.keys(installs) : ["the tarball"])("installed from %s", (source) => {
  const project = new Project();
  const hasPostprocessing = source !== "a git URL";
  beforeAll(() => {
    installs[source](project);
    project.copyIn(appFolder);
  });
  afterAll(() => project.remove());

  test("it brings in postprocessing only if asked, and no React", () => {
    expect(existsSync(join(project.folder, "node_modules/react"))).toBe(false);
    expect(existsSync(join(project.folder, "node_modules/postprocessing"))).toBe(hasPostprocessing);
  });

  test("it imports in Node, and changes nothing in three", () => {
    project.write(
      "server.js",
      `import * as THREE from "three";
      const state = () => JSON.stringify([THREE.ShaderChunk, THREE.ShaderLib, Object.values(THREE).map((each) =>
        each?.prototype && Object.values(Object.getOwnPropertyDescriptors(each.prototype)).map((it) => \`\${it.value}\`))]);
      await import("three/webgpu");
      const before = state();
      const { toGrey } = await import("three-noir");
      await import("three-noir/tsl");
      ${hasPostprocessing ? 'await import("three-noir/postprocessing");' : ""}
      console.log(state() === before, toGrey([1, 0, 0]).toFixed(3));`,
    );
    expect(project.run("node server.js")).toBe("true 0.299\n");
  });

  describe.each(["Vite", "an import map"])("with %s", (tool) => {
    const importMap = tool === "Vite" ? "" : snippetWith("importmap");
    for (const [i, { name, check, needsPostprocessing, setUp = "" }] of examples.entries()) {
      if (needsPostprocessing && !hasPostprocessing) continue;
      test(`the example of ${name} renders`, async () => {
        project.write("main.js", staged(`${setUp}\n${readme[i].code}`));
        await expectToShow(await openModule(open, project, "main.js", { importMap }), check);
      });
    }
  });
});
