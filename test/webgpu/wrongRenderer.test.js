import { EffectPass } from "postprocessing";
import * as root from "three-noir";
import { NoirEffect } from "three-noir/postprocessing";
import * as tsl from "three-noir/tsl";
import { describe, expect, test } from "vitest";
import { basic, red, wall } from "../support/props.js";
import { takeWarnings } from "../support/warnings.js";
import * as webgl from "../support/webglHosts.js";
import { hosts } from "../support/webgpuHosts.js";

describe.each(hosts)("on the $name, the message names the TSL import", ({ createStage }) => {
  test("of each pass", async () => {
    const { renderer, camera } = await createStage();
    const message = 'from "three-noir/tsl"';
    expect(() => new root.NoirRenderer(renderer)).toThrow(message);
    expect(() => new root.NoirPass().render(renderer)).toThrow(message);
    expect(() => new EffectPass(camera, new NoirEffect()).initialize(renderer)).toThrow(message);
  });

  test("of applyGreyscale, once", async () => {
    const stage = await createStage();
    root.applyGreyscale(stage.add(wall(basic(red))));
    await stage.shoot();
    await stage.shoot();
    expect(takeWarnings()).toEqual([expect.stringContaining('import applyGreyscale from "three-noir/tsl"')]);
  });

  test("of the material", async () => {
    const stage = await createStage();
    stage.add(wall(new root.GreyscaleMaterial()));
    await stage.shoot();
    expect(takeWarnings()).toEqual([expect.stringContaining('GreyscaleNodeMaterial from "three-noir/tsl"')]);
    // three has its own complaint.
    expect(console.error.mock.calls.join()).toMatch(/not compatible/);
    console.error.mockClear();
  });
});

describe("on WebGLRenderer, the message names the root import", () => {
  test("of noir", () => {
    expect(() => tsl.noir(webgl.createStage().renderer)).toThrow('import NoirRenderer from "three-noir"');
  });

  test("of applyGreyscale, once", async () => {
    const stage = webgl.createStage();
    tsl.applyGreyscale(stage.add(wall(basic(red))));
    await stage.shoot();
    await stage.shoot();
    expect(takeWarnings()).toEqual([expect.stringContaining('import applyGreyscale from "three-noir"')]);
  });

  test("of the material", async () => {
    const stage = webgl.createStage();
    stage.add(wall(new tsl.GreyscaleNodeMaterial()));
    await expect(stage.shoot()).rejects.toThrow('import GreyscaleMaterial from "three-noir"');
  });
});
