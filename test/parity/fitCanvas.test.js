import { fitFormula, fitLevels } from "three-noir";
import { expect, test } from "vitest";
import { hosts } from "#hosts";
import { picture, textureOf } from "../support/props.js";

test.each(hosts)("the canvas of the $name is fitted as its bytes are", async ({ reuseStage }) => {
  const stage = await reuseStage({ size: [64, 64] });
  stage.add(picture(textureOf(64, 1, (x) => [x + 10, 74 - x, 20 + x])));
  const frame = await stage.shoot();
  stage.renderer.render(stage.scene, stage.camera);
  const { domElement } = stage.renderer;
  expect([fitLevels(domElement, { formula: "value" }), fitFormula(domElement)]).toEqual([
    fitLevels(frame, { formula: "value" }),
    fitFormula(frame),
  ]);
  expect(fitLevels(frame, { formula: "value" }).whitePoint).toBeCloseTo(82 / 255, 1.8);
});
