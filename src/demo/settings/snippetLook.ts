import type { Subject } from "../Subject.js";
import { changedOptions } from "./link.js";
import { literal } from "./literal.js";
import { planOf } from "./plan.js";
import type { Bloom } from "./settings.js";
import { bloomOf, lookInUse, type Settings } from "./settings.js";

/** What one mode adds to the copied program. */
export interface Part {
  /** The names to import from the root entry. */
  names: string[];
  /** Whole import statements, for other entries and packages. */
  imports?: string[];
  setUp: string;
  /** The statements of each frame, in which `time` is in milliseconds. */
  frame: string[];
}

export const plainRender = "renderer.render(scene, camera);";

const onlyHandle: Part = {
  names: ["applyGreyscale"],
  setUp: "const noir = applyGreyscale(scene, look);",
  frame: [plainRender],
};

const noirRenderer: Part = {
  names: ["NoirRenderer"],
  setUp: "const noir = new NoirRenderer(renderer, look);",
  frame: ["noir.render(scene, camera);"],
};

const composer = ({ options, isToneMapped }: Bloom): Part => ({
  names: [],
  imports: [
    'import * as POST from "postprocessing";',
    'import { NoirEffect } from "three-noir/postprocessing";',
  ],
  setUp: `const noir = new NoirEffect(look);
const effects = [new POST.BloomEffect(${literal(options)})];${isToneMapped ? "\neffects.push(new POST.ToneMappingEffect({ mode: POST.ToneMappingMode.ACES_FILMIC }));" : ""}
const composer = new POST.EffectComposer(renderer, { frameBufferType: THREE.HalfFloatType, multisampling: 4 });
composer.addPass(new POST.RenderPass(scene, camera));
composer.addPass(new POST.EffectPass(camera, ...effects));
composer.addPass(new POST.EffectPass(camera, noir));
addEventListener("resize", () => composer.setSize(innerWidth, innerHeight));`,
  frame: ["composer.render();"],
});

function withBlend({ names, imports, setUp, frame }: Part): Part {
  return {
    names: [...names, "mixLooks", "presets"],
    imports,
    setUp: `${setUp}

// A click blends to another look, and back.
noir.prepare(presets.sepia);
let goal = 0;
let blend = 0;
renderer.domElement.addEventListener("click", () => (goal = 1 - goal));`,
    frame: [
      "blend += 0.08 * (goal - blend);",
      "noir.setValues(mixLooks(look, presets.sepia, blend));",
      ...frame,
    ],
  };
}

const define = (name: string, options: object): string =>
  `const ${name} = ${literal(changedOptions(options))};`;

/** The code of the two modes that have a look. It names its last stage `noir`, and that stage's options `look`. */
export function lookPart(settings: Settings, subject: Subject): Part {
  const look = lookInUse(settings);
  const { handle, kept, pass } = planOf(settings, look);
  const last = !pass
    ? onlyHandle
    : settings.route === "postprocessing"
      ? composer(bloomOf(settings, subject))
      : noirRenderer;
  const hasBoth = handle && pass;
  const lines = [
    ...(hasBoth
      ? [
          "// What the materials draw, before the pass.",
          define("surface", handle),
          "applyGreyscale(scene, surface);",
          "",
        ]
      : []),
    define("look", pass ?? (handle as object)),
    last.setUp,
  ];
  if (settings.mode === "spot") {
    const keptOptions = literal(kept ?? {}).replace("{", `{ ...${hasBoth ? "surface" : "look"},`);
    lines.push(
      `${kept ? `applyGreyscale(mesh, ${keptOptions});` : "noir.keepObjects = [mesh];"} // Stays in colour.`,
    );
  }
  const part = {
    ...last,
    names: [...(hasBoth ? ["applyGreyscale"] : []), ...last.names],
    setUp: lines.join("\n"),
  };
  // `mixLooks` blends a single stage, and takes neither clay nor the adaptive formula.
  const canBlend = settings.mode === "noir" && !hasBoth && settings.clay === 0 && look.formula !== "adaptive";
  return canBlend ? withBlend(part) : part;
}
