import * as THREE from "three";
import { LUTCubeLoader } from "three/addons/loaders/LUTCubeLoader.js";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { LUTPass } from "three/addons/postprocessing/LUTPass.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { presets } from "three-noir";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { everyExactOption, everyOption } from "../support/everyOption.js";
import { expectFrame, expectPixel } from "../support/Frame.js";
import { chartTexture, wall } from "../support/props.js";
import { looked } from "../support/referenceLook.js";
import * as webgl from "../support/webglHosts.js";

/** Returns a table's entries as levels of 255. */
const entriesOf = (text) =>
  text
    .trim()
    .split("\n")
    .slice(2)
    .map((row) => row.split(" ").map((value) => 255 * value));

describe.each(hosts)("$name", ({ createStage, reuseStage, passes }) => {
  test.each([2, 12])(
    "a table of size %i has the steps that depend on colour alone, without tone mapping",
    async (size) => {
      const stage = await createStage();
      stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
      const surface = passes.NoirRenderer(stage, { ...everyOption, keepObjects: [stage.scene] });
      const entries = entriesOf(await surface.pass.renderLUT({ size }));
      expect(entries).toHaveLength(size ** 3);
      for (const [i, entry] of entries.entries()) {
        const color = [i, i / size, i / size ** 2].map(
          (index) => (255 * (Math.floor(index) % size)) / (size - 1),
        );
        expectPixel(entry, looked(color, { ...everyExactOption, vignette: 0 }), 1);
      }
      expect([stage.renderer.getRenderTarget(), stage.renderer.info.memory.textures]).toEqual([null, 0]);
    },
  );

  test("the largest table is the identity at intensity 0, and a steep look is clipped to the display's range", async () => {
    const { pass } = passes.NoirRenderer(await reuseStage(), { exposure: 3, intensity: 0 });
    const entries = entriesOf(await pass.renderLUT({ size: 65 }));
    const isRight = (entry, i) =>
      entry.every((level, c) => Math.abs(level - (255 * (Math.floor(i / 65 ** c) % 65)) / 64) < 0.13);
    expect([entries.length, entries.every(isRight)]).toEqual([65 ** 3, true]);
    pass.intensity = 0.5;
    expectPixel(
      entriesOf(await pass.renderLUT({ size: 2 }))[2],
      looked([0, 255, 0], { exposure: 3, intensity: 0.5 }),
      1,
    );
  });

  test("three's LUTPass shows what the pass shows", async () => {
    const look = { ...presets.sepia, vignette: 0, grain: 0 };
    const text = await passes.NoirRenderer(await reuseStage(), look).pass.renderLUT();
    const { texture3D: lut, size } = new LUTCubeLoader().parse(text);
    expect(size).toBe(33);

    const stage = webgl.createStage();
    stage.add(wall(new THREE.MeshBasicMaterial({ map: chartTexture() })));
    const composer = new EffectComposer(stage.renderer);
    for (const pass of [new RenderPass(stage.scene, stage.camera), new OutputPass(), new LUTPass({ lut })])
      composer.addPass(pass);
    expectFrame(
      await stage.shoot({ render: () => composer.render() }),
      await stage.shoot(webgl.passes.NoirRenderer(stage, look)),
      2,
    );
  });

  test("a bad size is refused", async () => {
    const { pass } = passes.NoirRenderer(await reuseStage());
    for (const options of [{ size: 1 }, { size: 2.5 }, { size: "33" }, { size: Number.NaN }, 17, null])
      await expect(pass.renderLUT(options)).rejects.toThrow(TypeError);
    await expect(pass.renderLUT({ size: 66 })).rejects.toThrow(RangeError);
  });
});
