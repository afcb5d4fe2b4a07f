// A formula acts on the colour that the screen shows, whatever the renderer's settings.
import * as THREE from "three";
import * as spaces from "three/addons/math/ColorSpaces.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { hosts } from "#hosts";
import { expectColumns } from "../support/Frame.js";
import { lookMounts } from "../support/mounts.js";
import { basic, colorOf, inColumns, red, threeVersion, wall } from "../support/props.js";
import { toLevel } from "../support/reference.js";

THREE.ColorManagement.define({ [spaces.LinearDisplayP3ColorSpace]: spaces.LinearDisplayP3ColorSpaceImpl });

function manageColor(settings) {
  const { enabled, workingColorSpace } = THREE.ColorManagement;
  Object.assign(THREE.ColorManagement, settings);
  onTestFinished(() => void Object.assign(THREE.ColorManagement, { enabled, workingColorSpace }));
}

const settings = {
  "linear output with colour management off"(renderer) {
    manageColor({ enabled: false });
    renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  },
  "a working space of linear Display P3": () =>
    manageColor({ workingColorSpace: spaces.LinearDisplayP3ColorSpace }),
};

const underComposers = hosts.map((host) => ({
  name: `a handle under a composer on ${host.name}`,
  host,
  mount(stage) {
    host.applyGreyscale(stage.scene);
    return host.compose(stage);
  },
}));

// In another working space, three 0.170 itself draws a plain grey as (150, 93, 133).
const drawable = Object.keys(settings).filter((setting) => threeVersion > 170 || !setting.includes("P3"));

describe.each(drawable)("with %s", (setting) => {
  test.each([...lookMounts, ...underComposers])(
    "$name takes red to 76, and leaves a grey",
    async ({ name, host, mount }) => {
      const stage = await host.createStage({ size: [12, 4] });
      settings[setting](stage.renderer);
      stage.scene.background = colorOf(red);
      stage.add(...inColumns([red, [128, 128, 128], red].map((color) => wall(basic(color)))).slice(0, 2));
      // three's OutputPass converts no primaries, so after it the screen shows that red as (234, 51, 35).
      const grey = name.includes("after OutputPass") && setting.includes("P3") ? 104 : 76;
      const surface = mount(stage);
      for (let frame = 0; frame < 2; frame++) expectColumns(await stage.shoot(surface), [grey, 128, grey]);
    },
  );
});

test.each(["a handle", "a pass"])("on a canvas with HDR output, %s keeps the range", async (route) => {
  const [host] = hosts;
  const stage = await host.createStage({ size: [4, 4], outputType: THREE.HalfFloatType });
  stage.makeCanvasHDR?.();
  stage.add(wall(new THREE.MeshBasicMaterial({ color: new THREE.Color(4, 4, 4) })));
  if (route === "a handle") host.applyGreyscale(stage.scene);
  if (route === "a handle") stage.renderer.render(stage.scene, stage.camera);
  else host.mainPass(stage).render();
  expect(255 * (await stage.readFloat())).toBeCloseTo(toLevel(4), -0.3);
});
