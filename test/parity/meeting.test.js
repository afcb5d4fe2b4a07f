// Handles that meet on one pixel.
import * as THREE from "three";
import { describe, test } from "vitest";
import { hosts } from "#hosts";
import { expectColumns, expectFrame } from "../support/Frame.js";
import { basic, halfRed, instancedColumns, red, solidTexture, wall } from "../support/props.js";
import { looked, smoothstep } from "../support/referenceLook.js";

const leftOf = (x) => new THREE.Plane(new THREE.Vector3(1, 0, 0), -x);

describe.each(hosts)("$name", ({ reuseStage, applyGreyscale }) => {
  test("outside a region the next handle acts, and each side has its own intensity", async () => {
    const stage = await reuseStage();
    const inner = { lift: 0.4, highlightTint: 0x80c0ff, intensity: 0.8 };
    const outer = { contrast: 0.6, intensity: 0.5 };
    applyGreyscale(stage.add(wall(basic(red))), { ...inner, region: leftOf(0), regionFeather: 1 });
    applyGreyscale(stage.scene, outer);
    const [inside, outside] = [looked(red, inner), looked(red, outer)];
    const expected = (_, x) => {
      const share = 1 - smoothstep(-0.5, 0.5, (x + 0.5) / 24 - 1);
      return outside.map((level, i) => level + (inside[i] - level) * share);
    };
    expectFrame(await stage.shoot(), expected, 1);
  });

  test("a region at intensity 0 is a patch of colour, and its handle's neighbours are as before", async () => {
    const stage = await reuseStage();
    const material = basic(red);
    const patched = stage.add(wall(material)).translateX(-1);
    stage.add(wall(material)).translateX(1);
    applyGreyscale(stage.scene);
    const handle = applyGreyscale(patched, { region: leftOf(-0.5), intensity: 0 });
    expectColumns(await stage.shoot(), [red, 76, 76, 76]);
    handle.region = null;
    expectColumns(await stage.shoot(), [red, red, 76, 76]);
  });

  test("four handles meet, and past those the colour shows", async () => {
    const stage = await reuseStage({ size: [50, 8] });
    const lifts = [0.2, 0.4, 0.6, 0.8, 1];
    lifts.reduce(
      (object, lift, i) => {
        applyGreyscale(object, { lift, region: leftOf(0.4 * i - 0.6) });
        return stage.add(new THREE.Group().add(object));
      },
      wall(basic(red)),
    );
    expectColumns(await stage.shoot(), [...lifts.slice(0, 4).map((lift) => looked(red, { lift })), red]);
  });

  test("two masks give fog of war three states", async () => {
    const stage = await reuseStage();
    const upTo = (x) => ({
      map: solidTexture([255, 255, 255]),
      bounds: new THREE.Box3().setFromArray([-2, 0, -2, x, 0, 2]),
    });
    const land = stage.add(new THREE.Group().add(wall(basic(red))));
    applyGreyscale(land.children[0], { region: upTo(-1 / 3), intensity: 0 });
    applyGreyscale(land, { region: upTo(1 / 3) });
    applyGreyscale(stage.scene, { exposure: -16 });
    expectColumns(await stage.shoot(), [red, 76, 0]);
  });

  test("an instance's intensity scales its own handle alone", async () => {
    const stage = await reuseStage();
    const handle = applyGreyscale(stage.add(instancedColumns(basic(red))), { region: leftOf(1 / 3) });
    for (const [index, intensity] of [1, 0.5, 0].entries()) handle.setIntensityAt(index, intensity);
    applyGreyscale(stage.scene, { formula: "value" });
    expectColumns(await stage.shoot(), [76, halfRed, 255]);
  });
});
