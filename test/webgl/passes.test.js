import * as postprocessing from "postprocessing";
import * as THREE from "three";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { ShaderPass } from "three/addons/postprocessing/ShaderPass.js";
import { CopyShader } from "three/addons/shaders/CopyShader.js";
import { GammaCorrectionShader } from "three/addons/shaders/GammaCorrectionShader.js";
import { NoirPass, presets } from "three-noir";
import { NoirEffect } from "three-noir/postprocessing";
import { describe, expect, test } from "vitest";
import { everyOption } from "../support/everyOption.js";
import { expectColumns, expectFrame, expectPixel } from "../support/Frame.js";
import { basic, chartTexture, picture, red, stillLife, swatches, wall } from "../support/props.js";
import { nextEvent, skipTime } from "../support/Stage.js";
import { createStage, passes, pmndrsComposer, threeComposer } from "../support/webglHosts.js";

describe.each(Object.keys(passes))("%s", (name) => {
  test("survives a lost context, with a read in flight", async () => {
    const stage = createStage();
    stage.add(picture(chartTexture()));
    const surface = passes[name](stage, everyOption);
    const before = await stage.shoot(surface);

    surface.pass.formula = "adaptive";
    surface.render();
    await stage.loseContext();
    surface.render();
    await stage.restoreContext();
    skipTime(300);
    await stage.shoot(surface);
    surface.pass.formula = everyOption.formula;
    expectFrame(await stage.shoot(surface), before, 0);
  });
});

describe("200 cycles of create, render and dispose leave renderer.info where it began", () => {
  const look = { ...presets.hardboiled, formula: "adaptive" };
  const input = new THREE.WebGLRenderTarget(8, 8);
  const cycles = {
    NoirRenderer(stage) {
      const surface = passes.NoirRenderer(stage, look);
      surface.render();
      return surface.pass;
    },
    NoirPass({ renderer }) {
      const pass = Object.assign(new NoirPass(look), { renderToScreen: true });
      pass.render(renderer, null, input);
      return pass;
    },
    NoirEffect({ renderer, camera }) {
      const pass = new postprocessing.EffectPass(camera, new NoirEffect(look));
      pass.renderToScreen = true;
      pass.initialize(renderer, false, THREE.UnsignedByteType);
      pass.render(renderer, input, null);
      return pass;
    },
  };

  test.each(Object.keys(cycles))("%s", (name) => {
    const stage = createStage({ size: [8, 8] });
    const { info } = stage.renderer;
    stage.add(wall(basic(red)));
    stage.renderer.initRenderTarget(input);
    stage.renderer.render(stage.scene, stage.camera);
    // postprocessing keeps one triangle for all its passes.
    if (name === "NoirEffect") cycles[name](stage).dispose();
    const before = { ...info.memory, programs: info.programs.length };
    // While the first lives, the others share its programs, and need not link them.
    const first = cycles[name](stage);
    for (let cycle = 1; cycle < 200; cycle++) cycles[name](stage).dispose();
    first.dispose();
    expect({ ...info.memory, programs: info.programs.length }).toEqual(before);
  });
});

describe("NoirEffect", () => {
  test("two share an EffectPass", async () => {
    const stage = createStage();
    stage.add(...swatches([red, [0, 100, 200]]));
    const effects = [new NoirEffect({ intensity: 0.5 }), new NoirEffect({ formula: "value" })];
    expectColumns(await stage.shoot(pmndrsComposer(stage, ...effects)), [165.6, 140.8]);
  });

  test("glow and structure act on what the earlier effects of its pass gave", async () => {
    const stage = createStage();
    stage.add(wall(basic([90, 90, 90]))).scale.setScalar(0.3);
    const look = { glow: 1, glowSize: 4, structure: 0.5 };
    const brighten = () => new NoirEffect({ exposure: 3, glow: 0.1 });
    const apart = pmndrsComposer(stage, brighten());
    apart.addPass(new postprocessing.EffectPass(stage.camera, new NoirEffect(look)));
    const expected = await stage.shoot(apart);
    expect(expected.at(34, 24)[1]).toBeGreaterThan(60);
    const { render } = stage.renderer;
    expectFrame(await stage.shoot(pmndrsComposer(stage, brighten(), new NoirEffect(look))), expected, 2);
    expect(stage.renderer.render).toBe(render);
  });

  test("works beside bloom, SMAA and tone mapping", async () => {
    const stage = createStage({ size: [96, 64] });
    stillLife(stage);
    const smaa = new postprocessing.SMAAEffect();
    await nextEvent(smaa, "load");
    const noir = new NoirEffect({ intensity: 0 });
    const others = [smaa, new postprocessing.BloomEffect(), new postprocessing.ToneMappingEffect()];
    const composer = pmndrsComposer(stage, ...others, noir);
    const colored = await stage.shoot(composer);
    expect(colored.colorfulness).toBeGreaterThan(50);
    Object.assign(noir, { intensity: 1, formula: "value" });
    expectFrame(
      await stage.shoot(composer),
      (_, x, y) => Array(3).fill(Math.max(...colored.at(x, y).slice(0, 3))),
      1,
    );
  });

  test("keeps HDR values apart for the tone mapping", async () => {
    const stage = createStage();
    const meshes = swatches([red, red, red]);
    for (const [i, mesh] of meshes.entries()) stage.add(mesh).material.color.setScalar(2 << i);
    const toneMapping = new postprocessing.ToneMappingEffect({
      mode: postprocessing.ToneMappingMode.REINHARD,
    });
    expectColumns(
      await stage.shoot(pmndrsComposer(stage, new NoirEffect(), toneMapping)),
      [213.2, 231.1, 242.1],
    );
  });
});

describe.each(["NoirPass", "NoirEffect"])("a bad channel in a half-float input of %s", (name) => {
  const halves = { NaN: 0x7e00, Infinity: 0x7c00, "-Infinity": 0xfc00, "-1": 0xbc00 };

  test.each(Object.keys(halves))("%s gives a finite pixel, and leaves its neighbours alone", (bad) => {
    const { renderer, camera } = createStage();
    const data = new Uint16Array(4 * 9).fill(THREE.DataUtils.toHalfFloat(0.25));
    data[4 * 4 + 1] = halves[bad];
    const texture = new THREE.DataTexture(data, 3, 3, THREE.RGBAFormat, THREE.HalfFloatType);
    Object.assign(texture, {
      minFilter: THREE.LinearFilter,
      magFilter: THREE.LinearFilter,
      needsUpdate: true,
    });
    const output = new THREE.WebGLRenderTarget(3, 3, { type: THREE.FloatType });

    const input = { texture, width: 3, height: 3 };
    const options = { formula: "oklab", intensity: 0.9 };
    if (name === "NoirPass") new NoirPass(options).render(renderer, output, input);
    else {
      const pass = new postprocessing.EffectPass(camera, new NoirEffect(options));
      pass.initialize(renderer, true, THREE.HalfFloatType);
      pass.render(renderer, input, output);
    }

    const floats = new Float32Array(4 * 9);
    renderer.readRenderTargetPixels(output, 0, 0, 3, 3, floats);
    expect(floats.every((value) => Number.isFinite(value) && value >= 0)).toBe(true);
    for (const pixel of [0, 1, 2, 3, 5, 6, 7, 8]) {
      expectPixel(
        [...floats.subarray(4 * pixel, 4 * pixel + 4)].map((value) => Math.round(400 * value)),
        [100, 100, 100, 100],
      );
    }
  });
});

test.each([
  ["straight after an OutputPass", (noir) => [new OutputPass(), noir]],
  ["after an OutputPass and another pass", (noir) => [new OutputPass(), new ShaderPass(CopyShader), noir]],
  ["between an OutputPass and another pass", (noir) => [new OutputPass(), noir, new ShaderPass(CopyShader)]],
  ["after a gamma correction", (noir) => [new ShaderPass(GammaCorrectionShader), noir]],
  [
    "after another pass, before an OutputPass",
    (noir) => [new ShaderPass(CopyShader), noir, new OutputPass()],
  ],
  ["told of its input", (noir) => [new OutputPass(), noir.setValues({ inputColorSpace: "srgb" })]],
])("a NoirPass %s gives the right greys from the first frame", async (_, chain) => {
  const stage = createStage();
  stage.add(...swatches([[128, 128, 128], red]));
  const composer = threeComposer(stage, ...chain(new NoirPass()));
  for (let frame = 0; frame < 3; frame++) expectColumns(await stage.shoot(composer), [128, 76]);
});
