import { describe, test } from "vitest";
import { hosts } from "#hosts";
import { expectFrame, expectPixel } from "../support/Frame.js";
import { chartColor, exactChartTexture, picture, solidTexture, wall } from "../support/props.js";
import { everyFormula, faded } from "../support/reference.js";

/** Each shows `map` on a stage, and returns what holds the options and the way to draw. */
function surfacesOf({ GreyscaleMaterial, applyGreyscale, passes, compose }) {
  const material = (stage, map, options) => {
    const light = { lightDirection: [0, 0, -1], lightAmbient: 0 };
    return stage.add(wall(new GreyscaleMaterial({ map, ...light, ...options }))).material;
  };
  const object = (stage, map, options) => applyGreyscale(stage.add(picture(map, options)));
  const composed = (surface) => (stage, map, options) => {
    const composer = compose(stage);
    return { pass: surface(stage, map, options), render: () => composer.render() };
  };
  const direct = (surface) => (stage, map, options) => ({
    pass: surface(stage, map, options),
    render: () => stage.renderer.render(stage.scene, stage.camera),
  });
  const overPicture = (mount) => (stage, map, options) => {
    stage.add(picture(map, options));
    return mount(stage);
  };
  return [
    ["the material", direct(material)],
    ["the material under a composer", composed(material)],
    ["an object", direct(object)],
    ["an object under a composer", composed(object)],
    ...Object.entries(passes).map(([name, mount]) => [name, overPicture(mount)]),
  ];
}

describe.each(hosts)("$name", (host) => {
  describe.each(surfacesOf(host))("%s", (_name, show) => {
    test("averages (0, 100, 200) to 100", async () => {
      const stage = await host.reuseStage();
      const surface = show(stage, solidTexture([0, 100, 200]));
      surface.pass.formula = "average";
      expectPixel((await stage.shoot(surface)).at(), [100, 100, 100, 255], 0);
    });

    test("is within a level over 4,096 colours, for every formula and intensity", async () => {
      const stage = await host.reuseStage({ size: [64, 64] });
      const surface = show(stage, exactChartTexture());
      for (const formula of everyFormula) {
        for (const intensity of [1, 0.4, 0]) {
          Object.assign(surface.pass, { formula, intensity });
          const expected = (_, x, y) => [...faded(chartColor(x, y), formula, intensity), 255];
          expectFrame(await stage.shoot(surface), expected, 1, JSON.stringify({ formula, intensity }));
        }
      }
    });

    test("keeps alpha", async () => {
      const stage = await host.reuseStage({ alpha: true });
      const surface = show(stage, solidTexture([255, 0, 0, 100]), { transparent: true });
      for (const formula of everyFormula) {
        Object.assign(surface.pass, { formula, intensity: 0.7 });
        expectPixel(Array(3).fill((await stage.shoot(surface)).at()[3]), 100, 0);
      }
    });

    test("fades blue to 76 under luminance, with no jump on the way", async () => {
      const stage = await host.reuseStage();
      const surface = show(stage, solidTexture([0, 0, 255]));
      for (const intensity of [0, 0.01, 0.25, 0.5, 0.75, 0.99, 1]) {
        Object.assign(surface.pass, { formula: "luminance", intensity });
        expectPixel((await stage.shoot(surface)).at(), [
          76 * intensity,
          76 * intensity,
          255 - 179 * intensity,
        ]);
      }
    });
  });
});
