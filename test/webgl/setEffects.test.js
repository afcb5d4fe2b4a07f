// `.ci/run` also runs this file on the first release of three that has `setEffects`.
import * as THREE from "three";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";
import { NoirPass } from "three-noir";
import { describe, test } from "vitest";
import { everyFilmOption } from "../support/everyOption.js";
import { expectFrame } from "../support/Frame.js";
import { chartTexture, picture, stillLife, threeVersion } from "../support/props.js";
import { faded } from "../support/reference.js";
import { createStage, passes } from "../support/webglHosts.js";

describe.runIf(threeVersion >= 182)("with renderer.setEffects", () => {
  test("NoirPass gives NoirRenderer's picture", async () => {
    const [stage, reference] = [{ outputBufferType: THREE.HalfFloatType }, {}].map(createStage);
    for (const each of [stage, reference]) each.add(picture(chartTexture()));
    stage.renderer.setEffects([new NoirPass(everyFilmOption)]);
    expectFrame(
      await stage.shoot(),
      await reference.shoot(passes.NoirRenderer(reference, everyFilmOption)),
      2,
    );
  });

  const setUps = {
    "tone mapping alone": () => [],
    bloom: () => [new UnrealBloomPass(new THREE.Vector2(48, 48), 1, 0.5, 0.5)],
    "a RenderPass": ({ scene, camera }) => [new RenderPass(scene, camera)],
  };

  test.each(Object.keys(setUps))("NoirRenderer converts the plain frame, with %s", async (name) => {
    const stage = createStage({ outputBufferType: THREE.HalfFloatType });
    stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
    stillLife(stage).material.emissive.setRGB(6, 3, 1);
    stage.renderer.setEffects(setUps[name](stage));
    const plain = await stage.shoot();
    expectFrame(await stage.shoot(passes.NoirRenderer(stage)), (_, x, y) => faded(plain.at(x, y)), 1);
    expectFrame(await stage.shoot(), plain, 0);
  });
});
