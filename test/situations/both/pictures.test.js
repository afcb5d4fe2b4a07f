// A picture that is drawn under a handle, and shown under the same one, is converted once.
import * as THREE from "three";
import * as WEBGPU from "three/webgpu";
import { describe, test } from "vitest";
import { hosts } from "#hosts";
import { expectColumns, expectFrame } from "../../support/Frame.js";
import { basic, halfRed, picture, red, wall } from "../../support/props.js";

describe.each(hosts)("$name", ({ createStage, applyGreyscale, mainPass, isNodeHost }) => {
  const Target = isNodeHost ? THREE.RenderTarget : THREE.WebGLRenderTarget;

  /** A red wall on the left, and on the right a monitor that shows it and the red background. */
  async function withMonitor() {
    const stage = await createStage();
    const { renderer, scene, camera } = stage;
    const target = new Target(8, 8, { type: THREE.HalfFloatType });
    scene.background = new THREE.Color("red");
    stage.add(wall(basic(red))).translateX(-1);
    const monitor = stage.add(picture(target.texture)).translateX(0.5);
    monitor.scale.x = 0.5;
    const film = () => {
      monitor.visible = false;
      renderer.setRenderTarget(target);
      renderer.render(scene, camera);
      renderer.setRenderTarget(null);
      monitor.visible = true;
    };
    const secondFrame = async (render = () => renderer.render(scene, camera)) => {
      const both = { render: () => [film(), render()] };
      await stage.shoot(both);
      return stage.shoot(both);
    };
    return { stage, monitor, target, secondFrame };
  }

  test("a monitor fades the scene once, whether or not it is exempt", async () => {
    const { stage, monitor, secondFrame } = await withMonitor();
    applyGreyscale(stage.scene, { intensity: 0.5 });
    expectColumns(await secondFrame(), Array(4).fill(halfRed));
    applyGreyscale(monitor, { intensity: 0 });
    expectColumns(await secondFrame(), Array(4).fill(halfRed));
  });

  test.each([
    ["is removed", (monitor) => monitor.removeFromParent()],
    ["shows something else", ({ material }) => Object.assign(material, { map: null, needsUpdate: true })],
  ])("a target is converted again once its monitor %s", async (_, change) => {
    const { stage, monitor, target, secondFrame } = await withMonitor();
    applyGreyscale(stage.scene);
    await secondFrame();
    change(monitor);
    monitor.visible = false;
    stage.renderer.setRenderTarget(target);
    stage.renderer.render(stage.scene, stage.camera);
    stage.renderer.setRenderTarget(null);
    stage.scene = new THREE.Scene().add(picture(target.texture));
    expectColumns(await stage.shoot(), [76, 76]);
  });

  test("a picture that is also shown outside the handle stays converted", async () => {
    const { stage, target, secondFrame } = await withMonitor();
    applyGreyscale(stage.scene);
    const minimap = new THREE.Scene().add(picture(target.texture));
    const frame = await secondFrame(() => {
      for (const scene of [stage.scene, minimap]) stage.renderer.render(scene, stage.camera);
    });
    expectColumns(frame, [76, 76]);
  });

  test("a reflection probe that is baked once shows what a pass would", async () => {
    const stage = (await createStage()).lookFrom(0, 0, 3);
    stage.add(
      new THREE.Mesh(new THREE.BoxGeometry(20, 20, 20), basic([255, 120, 0], { side: THREE.BackSide })),
    );
    const target = new (isNodeHost ? WEBGPU.CubeRenderTarget : THREE.WebGLCubeRenderTarget)(16, {
      type: THREE.HalfFloatType,
    });
    const look = { exposure: -2, contrast: 0.3 };
    const handle = applyGreyscale(stage.scene, look);
    new THREE.CubeCamera(0.1, 100, target).update(stage.renderer, stage.scene);
    stage.add(new THREE.Mesh(new THREE.SphereGeometry(), basic([255, 255, 255], { envMap: target.texture })));
    const frame = await stage.shoot();
    expectFrame(frame, () => frame.at(0, 0), 1);
    handle.dispose();
    expectFrame(await stage.shoot(mainPass(stage, look)), frame, 2);
  });
});
