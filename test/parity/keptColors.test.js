import { presets } from "three-noir";
import { describe, test } from "vitest";
import { hosts } from "#hosts";
import { expectColumns } from "../support/Frame.js";
import { lookMounts } from "../support/mounts.js";
import { red, swatches } from "../support/props.js";

const orange = [255, 128, 0];
const yellow = [255, 255, 0];
const brown = [100, 50, 20];

describe.each(hosts)("$name", ({ reuseStage, passes }) => {
  test.each([
    ["lineArt", { ...presets.lineArt, outline: 0 }, [red, brown], [red, [255, 128, 51]]],
    // Comic's levels take 100 to 255 * (100 / 255 - 0.27) / 0.27, which is 115.
    ["comic", presets.comic, [orange, brown], [orange, [115, 58, 23]]],
    ["glow and structure", { glow: 1, structure: 1 }, [yellow, yellow], [yellow, yellow]],
  ])("kept objects keep their hue and saturation under %s", async (_, look, colors, expected) => {
    const stage = await reuseStage();
    const keepObjects = swatches(colors);
    stage.add(...keepObjects);
    expectColumns(await stage.shoot(passes.NoirRenderer(stage, { ...look, keepObjects })), expected);
  });
});

test.each(lookMounts)(
  "on $name, lift brightens a kept hue, and washes out what saturation alone leaves",
  async ({ host, mount }) => {
    const stage = await host.reuseStage();
    stage.add(
      ...swatches([
        [102, 0, 0],
        [0, 0, 102],
      ]),
    );
    const surface = mount(stage, { keepColor: "red", saturation: 1, lift: 0.5 });
    expectColumns(await stage.shoot(surface), [
      [179, 0, 0],
      [128, 128, 179],
    ]);
  },
);
