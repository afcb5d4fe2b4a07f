// What may compile, and what may not.
import * as THREE from "three";
import { mixLooks, presets } from "three-noir";
import { describe, expect, test, vi } from "vitest";
import { hosts } from "#hosts";
import { countCompiles } from "../support/compiles.js";
import { expectColumns, expectFrame, expectPixel } from "../support/Frame.js";
import { lookMounts, mounts } from "../support/mounts.js";
import { basic, halfRed, instancedColumns, red, wall } from "../support/props.js";

describe.each(lookMounts)("$name", ({ name, host, mount }) => {
  const forThisRoute = (look) =>
    name.startsWith("a handle") ? { ...look, glow: 0, structure: 0, outline: 0 } : look;

  /** A red wall on the left, and the background on the right. */
  async function show(options) {
    const stage = await host.createStage({ size: [16, 16] });
    stage.scene.background = new THREE.Color("blue");
    stage.add(wall(basic(red))).translateX(-1);
    const surface = mount(stage, options);
    const compiles = countCompiles();
    const compilesOf = async (look) => {
      surface.pass.setValues(forThisRoute(look));
      await stage.shoot(surface);
      return compiles();
    };
    await compilesOf({});
    return { pass: surface.pass, compilesOf, shoot: () => stage.shoot(surface) };
  }

  test("a new step compiles once, and intensity, a change within a step and a return do not", async () => {
    const { compilesOf } = await show({ intensity: 0 });
    expect(await compilesOf({ intensity: 1, formula: { weights: [2, -1, 0] } })).toBe(0);
    expect(await compilesOf({ vignette: 0.5, dust: 1, keepColor: "red" })).toBeGreaterThan(0);
    for (const look of [
      { vignetteColor: "teal", vignetteSize: 0.5, scratches: 1, keepColors: ["blue"], saturation: 0.5 },
      { intensity: 0.3 },
      presets.plain,
      { vignette: 1, flicker: 1, saturation: 1 },
    ]) {
      expect(await compilesOf(look), JSON.stringify(look)).toBe(0);
    }
  });

  test("prepare changes no pixel, and then no mix of those looks compiles", async () => {
    const { pass, compilesOf, shoot } = await show({ lift: 0.1 });
    const before = await shoot();
    const looks = [presets.silent, presets.nitrate, presets.comic];
    expect(pass.prepare(...looks)).toBe(pass);
    expectFrame(await shoot(), before, 0);
    await compilesOf({});
    for (const [i, look] of looks.entries()) {
      for (const t of [0, 0.3]) expect(await compilesOf(mixLooks(look, looks[(i + 1) % 3], t))).toBe(0);
    }
  });

  test("prepare refuses a bad look, and adds none of the others", async () => {
    const { pass, compilesOf } = await show();
    expect(() => pass.prepare(presets.noir, { grain: "much" })).toThrow(TypeError);
    expect(() => pass.prepare("noir")).toThrow(/options must be an object/);
    expect(await compilesOf({})).toBe(0);
  });
});

test.each(mounts)("$name prepares the adaptive formula", async ({ host, mount }) => {
  const stage = await host.createStage({ size: [16, 16] });
  const surface = mount(stage);
  surface.pass.prepare({ formula: "adaptive" });
  await stage.shoot(surface);
  const compiles = countCompiles();
  surface.pass.formula = "adaptive";
  await stage.shoot(surface);
  surface.pass.dispose();
  expect(compiles()).toBe(0);
});

describe.each(hosts)("$name", ({ createStage, applyGreyscale, mainPass }) => {
  test("a pass that is back on a simple look draws with that look's shader", async () => {
    const stage = await createStage();
    const surface = mainPass(stage);
    const uses = [
      vi.spyOn(WebGL2RenderingContext.prototype, "useProgram"),
      vi.spyOn(GPURenderPassEncoder.prototype, "setPipeline"),
    ];
    const shaderOf = async (look) => {
      surface.pass.setValues(look);
      await stage.shoot(surface);
      return uses.flatMap((spy) => spy.mock.calls.flat()).findLast(Boolean);
    };
    const [plain, sepia, back] = [
      await shaderOf(presets.plain),
      await shaderOf(presets.sepia),
      await shaderOf(presets.plain),
    ];
    expect([plain === sepia, plain === back]).toEqual([false, true]);
  });

  test("instances, dispose and applying again compile nothing", async () => {
    const stage = await createStage();
    const mesh = stage.add(instancedColumns(basic(red)));
    const handle = applyGreyscale(mesh, { intensity: 0 });
    await stage.shoot();
    const compiles = countCompiles();
    handle.setValues({ intensity: 0.5 }).setIntensityAt(1, 0);
    expectColumns(await stage.shoot(), [halfRed, red, halfRed]);
    handle.dispose();
    expectColumns(await stage.shoot(), [red, red, red]);
    applyGreyscale(mesh);
    expectColumns(await stage.shoot(), [76, 76, 76]);
    expect(compiles()).toBe(0);
  });

  test("a prepared region compiles nothing as its shapes move, come and go", async () => {
    const stage = await createStage();
    stage.add(wall(basic(red)));
    const leftHalf = new THREE.Plane(new THREE.Vector3(1, 0, 0));
    const handle = applyGreyscale(stage.scene).prepare({ region: [leftHalf] });
    expectPixel((await stage.shoot()).at(), 76);
    const compiles = countCompiles();
    const region = [new THREE.Sphere(new THREE.Vector3(-0.5, 0, 0), 0.3)];
    handle.region = region;
    expectColumns(await stage.shoot(), [76, red]);
    region[0].center.x = 0.5;
    expectColumns(await stage.shoot(), [red, 76]);
    region.push(leftHalf);
    expectColumns(await stage.shoot(), [76, 76]);
    expect(compiles()).toBe(0);
  });

  test("after compileAsync at intensity 0, a scene under a look compiles nothing, nor does its background", async () => {
    const stage = await createStage();
    stage.scene.background = new THREE.Color("blue");
    stage.add(wall(basic(red)), new THREE.DirectionalLight()).translateX(-1);
    // This makes the renderer's own output shader.
    await stage.shoot();
    const handle = applyGreyscale(stage.scene, { lift: 0.2, intensity: 0 }).prepare(presets.noir);
    await stage.renderer.compileAsync(stage.scene, stage.camera);
    const compiles = countCompiles();
    handle.intensity = 1;
    expectColumns(await stage.shoot(), [112, 74]);
    handle.setValues(presets.noir);
    await stage.shoot();
    expect(compiles()).toBe(0);
  });
});

test.each(hosts)(
  "on $name, compileAsync includes a colour that was assigned or edited in place",
  async (host) => {
    const stage = await host.createStage();
    await stage.shoot();
    const handle = host.applyGreyscale(stage.add(wall(basic(red))), { shadowTint: "red" });
    handle.inkColor.set("blue");
    await stage.renderer.compileAsync(stage.scene, stage.camera);
    const compiles = countCompiles();
    await stage.shoot();
    expect(compiles()).toBe(0);
  },
);
