import fc from "fast-check";
import { Effect } from "postprocessing";
import * as THREE from "three";
import { AfterimagePass } from "three/addons/postprocessing/AfterimagePass.js";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { GTAOPass } from "three/addons/postprocessing/GTAOPass.js";
import { OutlinePass } from "three/addons/postprocessing/OutlinePass.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { ShaderPass } from "three/addons/postprocessing/ShaderPass.js";
import { SSAARenderPass } from "three/addons/postprocessing/SSAARenderPass.js";
import { TAARenderPass } from "three/addons/postprocessing/TAARenderPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";
import { FXAAShader } from "three/addons/shaders/FXAAShader.js";
import { NoirPass } from "three-noir";
import { NoirEffect } from "three-noir/postprocessing";
import { test } from "vitest";
import { expectPixel } from "../../support/Frame.js";
import { basic, red, wall } from "../../support/props.js";
import { createStage, pmndrsComposer, reuseStage } from "../../support/webglHosts.js";

const size = new THREE.Vector2(48, 48);
const firstPasses = { RenderPass, SSAARenderPass, TAARenderPass };

/** None of these changes a flat red wall. */
const laterPasses = {
  FXAA: () => new ShaderPass(FXAAShader),
  GTAO: ({ scene, camera }) => Object.assign(new GTAOPass(scene, camera), { blendIntensity: 0 }),
  bloom: () => new UnrealBloomPass(size, 0, 0, 9),
  afterimage: () => new AfterimagePass(0),
  selection: ({ scene, camera }) => new OutlinePass(size, scene, camera),
  overlay: ({ camera }) => Object.assign(new RenderPass(new THREE.Scene(), camera), { clear: false }),
  output: () => new OutputPass(),
  noir: () => new NoirPass(),
};

const anyOrder = fc
  .subarray(Object.keys(laterPasses).slice(0, -2), { maxLength: 3 })
  .chain((names) => fc.shuffledSubarray([...names, "output", "noir"], { minLength: names.length + 2 }));
const chains = [
  ["SSAARenderPass", "noir", "output"],
  ["RenderPass", "GTAO", "noir", "output"],
  ["RenderPass", "output", "FXAA", "noir"],
  ...fc
    .sample(fc.tuple(fc.constantFrom(...Object.keys(firstPasses)), anyOrder), { seed: 40, numRuns: 12 })
    .map((pair) => pair.flat()),
];

test.each(chains.map((names) => [names.join(", "), names]))(
  "%s gives the right grey from the first frame",
  async (_, [first, ...names]) => {
    const stage = first === "RenderPass" && names.length === 3 ? createStage() : reuseStage();
    stage.add(wall(basic(red)));
    const composer = new EffectComposer(stage.renderer);
    composer.addPass(Object.assign(new firstPasses[first](stage.scene, stage.camera), { sampleLevel: 1 }));
    for (const name of [...names, "FXAA"]) composer.addPass(laterPasses[name](stage));
    for (let frame = 0; frame < 3; frame++) expectPixel((await stage.shoot(composer)).at(), 76);
  },
);

test("a NoirPass that joins a running composer is right at once, before or after its OutputPass", async () => {
  for (const index of [1, 3]) {
    const stage = createStage();
    stage.add(wall(basic(red)));
    const composer = new EffectComposer(stage.renderer);
    composer.addPass(new RenderPass(stage.scene, stage.camera));
    for (const name of ["output", "FXAA", "FXAA"]) composer.addPass(laterPasses[name](stage));
    await stage.shoot(composer);
    composer.insertPass(new NoirPass(), index);
    expectPixel((await stage.shoot(composer)).at(), 76);
  }
});

test("an earlier effect's macros do not reach a NoirEffect", async () => {
  const stage = reuseStage();
  stage.add(wall(basic(red)));
  const macros = ["e", "tone", "amount", "pixel", "texel", "weights", "white"].map(
    (name) => `#define ${name} 2.718\n`,
  );
  const other = new Effect(
    "Other",
    `${macros.join("")}void mainImage(const in vec4 a, const in vec2 uv, out vec4 b) { b = a; }`,
  );
  const effect = new NoirEffect().prepare({ contrast: 1, grain: 1, pattern: "dots", glow: 1 });
  expectPixel((await stage.shoot(pmndrsComposer(stage, other, effect))).at(), 76);
});
