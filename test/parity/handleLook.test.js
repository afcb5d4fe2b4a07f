// What is particular to the look on a handle. lookValues.test.js has its values.
import * as THREE from "three";
import { presets } from "three-noir";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectColumns, expectFrame, expectPixel, mean } from "../support/Frame.js";
import * as props from "../support/props.js";
import { looked } from "../support/referenceLook.js";
import { takeWarnings } from "../support/warnings.js";

const { basic, colorOf, inColumns, red, wall } = props;
const bright = {
  lift: 0.3,
  vignette: 1,
  vignetteColor: "white",
  exposure: -1,
  grain: 1,
  dust: 1,
  scratches: 1,
};

describe.each(hosts)("$name", ({ createStage, reuseStage, applyGreyscale, mainPass }) => {
  test.each(Object.keys(props.backgrounds))(
    "every preset equals the pass on a lit scene, over a %s",
    async (name) => {
      const stage = await reuseStage({ size: [64, 48] });
      props.stillLife(stage);
      stage.scene.background = null;
      props.backgrounds[name](stage);
      stage.scene.fog = new THREE.Fog(0x8040ff, 3, 12);

      stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
      const surface = mainPass(stage);
      const handle = applyGreyscale(stage.scene);
      for (const [label, preset] of Object.entries(presets)) {
        // A handle's marks lie on the surface: surfaceMarks.test.js has those.
        const look = { ...preset, grain: 0, glow: 0, structure: 0, outline: 0, pattern: "none", seed: 3 };
        handle.intensity = 0;
        surface.pass.setValues(look);
        const expected = await stage.shoot(surface);
        handle.setValues(look);
        expectFrame(await stage.shoot(), expected, 2, label);
      }
    },
  );

  test("neighbours on one material each get their own intensity, formula and edits in place", async () => {
    const stage = await reuseStage();
    const material = basic(red);
    const walls = inColumns(Array.from({ length: 6 }, () => stage.add(wall(material))));
    const handles = walls.slice(1).map((each) => applyGreyscale(each));
    handles[1].intensity = 0;
    handles[2].formula = "value";
    await stage.shoot();
    handles[4].inkColor.set("white");
    expectColumns(await stage.shoot(), [red, 76, red, 255, 76, 255]);
  });

  test("makes no render target, and no texture but the grain's", async () => {
    const stage = await createStage();
    stage.add(wall(basic(red))).translateX(1);
    stage.scene.background = new THREE.Color("blue");
    await stage.shoot();
    const { textures } = stage.renderer.info.memory;
    const handle = applyGreyscale(stage.scene, { ...presets.noir, grain: 0 });
    expect((await stage.shoot()).colorfulness).toBe(0);
    expect(stage.renderer.info.memory.textures).toBe(textures);
    handle.grain = 1;
    await stage.shoot();
    expect(stage.renderer.info.memory.textures).toBe(textures + 1);
  });

  test("grain is fixed to the frame, has no seam, and is the pass's", async () => {
    const stage = await reuseStage({ size: [256, 256] });
    const flat = [128, 128, 128];
    stage.scene.background = colorOf(flat);
    const look = { grain: 1, grainSize: 8, seed: 5 };
    const ofPass = await stage.shoot(mainPass(stage, look));
    applyGreyscale(stage.scene, look);
    const empty = await stage.shoot();
    stage.add(new THREE.Mesh(new THREE.CircleGeometry(0.6, 5), basic(flat))).rotateZ(0.4);
    expectFrame(await stage.shoot(), empty, 1);
    expect(Math.abs(mean(empty.greens) - 128)).toBeLessThan(1);
    expectFrame(empty, ofPass, 2);
  });

  test("the background shows past objects that write no depth", async () => {
    const stage = await reuseStage();
    stage.scene.background = new THREE.Color("blue");
    stage.add(wall(basic(red, { depthWrite: false }))).translateX(1);
    applyGreyscale(stage.scene, { lift: 0.2 });
    expectColumns(await stage.shoot(), [74, 112]);
  });

  test("an exempt object in a corner keeps its exact colour", async () => {
    const stage = await reuseStage();
    const badge = stage
      .add(wall(basic([10, 200, 90])))
      .translateX(1.5)
      .translateY(1.5);
    applyGreyscale(stage.scene, bright);
    applyGreyscale(badge, { intensity: 0 });
    expectPixel((await stage.shoot()).at(47, 47), [10, 200, 90], 0);
  });

  test("objects that share a material have a look each", async () => {
    const stage = await reuseStage();
    const material = basic(red);
    const looks = [{ exposure: -1 }, {}, { lift: 0.6, highlightTint: 0x80c0ff }, { contrast: 1 }];
    const meshes = inColumns(looks.map(() => stage.add(wall(material))));
    for (const [i, look] of looks.entries()) applyGreyscale(meshes[i], look);
    expectColumns(
      await stage.shoot(),
      looks.map((look) => looked(red, look)),
    );
  });

  test("the look combines with a region and with intensities per instance", async () => {
    const stage = await reuseStage();
    const region = new THREE.Plane(new THREE.Vector3(1, 0, 0), -1 / 3);
    applyGreyscale(stage.add(props.instancedColumns(basic(red))), { lift: 0.5, region }).setIntensityAt(
      1,
      0.25,
    );
    expectColumns(await stage.shoot(), [
      looked(red, { lift: 0.5 }),
      looked(red, { lift: 0.5, intensity: 0.25 }),
      red,
    ]);
  });

  const layers = {
    "black under additive blending": () => basic([0, 0, 0], { blending: THREE.AdditiveBlending }),
    "white under multiply": () =>
      basic([255, 255, 255], { blending: THREE.MultiplyBlending, premultipliedAlpha: true }),
    "black under a custom screen": () =>
      basic([0, 0, 0], {
        blending: THREE.CustomBlending,
        blendSrc: THREE.OneFactor,
        blendDst: THREE.OneMinusSrcColorFactor,
      }),
    "a clear texel": () => basic(red, { opacity: 0 }),
    "a clear, premultiplied texel": () => basic(red, { opacity: 0, premultipliedAlpha: true }),
  };

  test.each(Object.keys(layers))("%s still adds nothing", async (name) => {
    const stage = await reuseStage();
    stage.add(wall(basic([90, 140, 200])));
    const layer = stage.add(wall(Object.assign(layers[name](), { transparent: true }))).translateZ(1);
    const handle = applyGreyscale(layer);
    for (const look of [bright, presets.noir]) {
      handle.setValues(look);
      expectFrame(await stage.shoot(), () => [90, 140, 200], 0);
    }
  });

  test("glow and structure are ignored, with one warning", async () => {
    const stage = await reuseStage();
    const handle = applyGreyscale(stage.add(wall(basic(red))), { glow: 1, structure: 1 });
    handle.glow = 0.5;
    expectPixel((await stage.shoot()).at(), 76);
    expect(takeWarnings()).toEqual([expect.stringContaining("ignores glow, structure and outline")]);
  });
});
