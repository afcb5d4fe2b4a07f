import * as THREE from "three";
import { applyGreyscale, GreyscaleMaterial, presets } from "three-noir";
import { expect, test, vi } from "vitest";
import { everyOption } from "../../support/everyOption.js";
import { expectColumns, expectFrame, expectPixel } from "../../support/Frame.js";
import { basic, colorOf, halfRed, instancedColumns, red, solidTexture, wall } from "../../support/props.js";
import { takeWarnings } from "../../support/warnings.js";
import { createStage, passes } from "../../support/webglHosts.js";

test("NoirRenderer on a canvas that is not premultiplied", async () => {
  const stage = createStage({ alpha: true, premultipliedAlpha: false });
  stage.renderer.setClearColor(colorOf([96, 96, 96]), 0.5);
  expectPixel((await stage.shoot(passes.NoirRenderer(stage, { contrast: 0.8 }))).at(), [65, 65, 65, 128]);
});

test("NoirRenderer on a canvas without depth tests none, as a plain frame does", async () => {
  const stage = createStage({ depth: false });
  stage.add(wall(basic(red)), wall(basic([0, 255, 0])).translateZ(-1));
  const plain = await stage.shoot();
  expectPixel(plain.at(), [0, 255, 0]);
  expectFrame(await stage.shoot(passes.NoirRenderer(stage, { intensity: 0 })), plain, 0);
});

test("NoirEffect follows its blend mode's opacity", async () => {
  const stage = createStage();
  stage.add(wall(basic(red)));
  const surface = passes.NoirEffect(stage);
  surface.pass.blendMode.opacity.value = 0;
  expectPixel((await stage.shoot(surface)).at(), red);
  surface.pass.blendMode.opacity.value = 1;
  expectPixel((await stage.shoot(surface)).at(), 76);
});

test("an instanced material that uses every texture unit takes all but grain, with one warning", async () => {
  const stage = createStage();
  const maps = Array.from({ length: stage.renderer.capabilities.maxTextures }, () => solidTexture(red));
  const sum = maps.map((_, i) => `texture2D(maps[${i}], vec2(0.5))`).join(" + ");
  const material = new THREE.ShaderMaterial({
    uniforms: { maps: { value: maps } },
    vertexShader:
      "void main() { gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0); }",
    fragmentShader: `uniform sampler2D maps[${maps.length}]; void main() { gl_FragColor = (${sum}) / ${maps.length}.0; }`,
  });
  const options = { grain: 0.001, region: new THREE.Sphere(undefined, 9) };
  applyGreyscale(stage.add(instancedColumns(material)), options).setIntensityAt(1, 0.5);
  for (let frame = 0; frame < 2; frame++) expectColumns(await stage.shoot(), [76, halfRed, 76]);
  expect(takeWarnings()).toEqual([expect.stringMatching(/limit of texture units.*leaves out: grain\.$/)]);
});

test("every shader is safe for Apple's GPUs and under mediump, as far as its text can tell", async () => {
  const stage = createStage({ precision: "mediump" });
  const sources = vi.spyOn(stage.renderer.getContext(), "shaderSource");
  stage.add(instancedColumns(new GreyscaleMaterial()));
  applyGreyscale(stage.scene, { ...presets.noir, region: [] });
  for (const mount of [passes.NoirEffect, passes["NoirPass last"]])
    await stage.shoot(mount(stage, everyOption));

  const ours = sources.mock.calls
    .map(([, text]) => text.replace(/\/\/.*/g, ""))
    .filter((text) => /noir\w+\(/i.test(text));
  expect(ours.length).toBeGreaterThan(5);
  for (const text of ours) {
    expect(text).not.toMatch(/\bflat\s+(in|out)\b/);
    expect(
      text
        .slice(0, text.search(/\w+ (e0|three_)?noir(?!UserMain)\w+\(/i))
        .match(/precision \w+ float/g)
        .at(-1),
    ).toBe("precision highp float");
    expect(text.includes("isnan(")).toBe(/noirFinite/i.test(text));
  }
});
