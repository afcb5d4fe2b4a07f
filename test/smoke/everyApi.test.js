// One pixel check of each API, for `npm run test:quick`.
import { Plane, Vector3 } from "three";
import { mixLooks, presets } from "three-noir";
import { describe, test } from "vitest";
import { expectColumns, expectPixel } from "../support/Frame.js";
import { basic, red, wall } from "../support/props.js";
import { looked } from "../support/referenceLook.js";
import * as webgl from "../support/webglHosts.js";
import * as webgpu from "../support/webgpuHosts.js";

describe.each([...webgl.hosts, ...webgpu.hosts])(
  "$name",
  ({ reuseStage, applyGreyscale, GreyscaleMaterial, passes }) => {
    test("the material", async () => {
      const stage = await reuseStage();
      stage.add(wall(new GreyscaleMaterial({ color: "red", lightDirection: [0, 0, -1], lightAmbient: 0 })));
      expectPixel((await stage.shoot()).at(), 85);
    });

    test("a handle, and then one with a look and a region", async () => {
      const stage = await reuseStage();
      const handle = applyGreyscale(stage.add(wall(basic(red))));
      expectColumns(await stage.shoot(), [76, 76]);
      handle.setValues({ contrast: 0.5, region: new Plane(new Vector3(1, 0, 0), 0) });
      expectColumns(await stage.shoot(), [looked(red, { contrast: 0.5 }), red]);
    });

    test.each(Object.keys(passes))("%s", async (name) => {
      const stage = await reuseStage();
      stage.add(wall(basic(red)));
      const look = mixLooks(presets.plain, { contrast: 1, lift: 0.2, glow: 1 }, 0.5);
      expectPixel(
        (await stage.shoot(passes[name](stage, look))).at(),
        looked(red, { contrast: 0.5, lift: 0.1 }),
      );
    });
  },
);
