// `.ci/run` also runs this file on the first release of three that has `setEffects`.
import * as THREE from "three";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { NoirPass } from "three-noir";
import { describe, expect, test } from "vitest";
import { everyOption } from "../support/everyOption.js";
import { expectFrame } from "../support/Frame.js";
import { chartTexture, picture, threeVersion } from "../support/props.js";
import { createStage, passes } from "../support/webglHosts.js";

describe.runIf(threeVersion >= 182)("with renderer.setEffects", () => {
  test("NoirPass gives NoirRenderer's picture", async () => {
    const [stage, reference] = [{ outputBufferType: THREE.HalfFloatType }, {}].map(createStage);
    for (const each of [stage, reference]) each.add(picture(chartTexture()));
    stage.renderer.setEffects([new NoirPass(everyOption)]);
    expectFrame(await stage.shoot(), await reference.shoot(passes.NoirRenderer(reference, everyOption)), 2);
  });

  test("NoirRenderer says so if a RenderPass replaces its picture", () => {
    const stage = createStage({ outputBufferType: THREE.HalfFloatType });
    stage.renderer.setEffects([new RenderPass(stage.scene, stage.camera)]);
    expect(passes.NoirRenderer(stage).render).toThrow(/RenderPass in renderer.setEffects.*Add a NoirPass/);
  });
});
