import * as THREE from "three";
import { DisplayP3ColorSpace, DisplayP3ColorSpaceImpl } from "three/addons/math/ColorSpaces.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { applyGreyscale } from "three-noir";
import { expect, onTestFinished, test } from "vitest";
import { expectColumns, expectFrame, expectPixel } from "../../support/Frame.js";
import { basic, colorOf, red, wall } from "../../support/props.js";
import { createStage, threeComposer } from "../../support/webglHosts.js";

test("under a composer, the clear colour does not jump as a fade begins", async () => {
  const stage = createStage();
  stage.renderer.setClearColor(colorOf([32, 96, 192]));
  const handle = applyGreyscale(stage.scene, { intensity: 0 });
  const composer = threeComposer(stage, new OutputPass());
  const frames = [await stage.shoot(composer), await stage.shoot(composer)];
  stage.renderer.setClearColor(colorOf([32, 96, 192]));
  handle.intensity = 0.001;
  for (const frame of frames) expectFrame(await stage.shoot(composer), frame, 1);
});

test("a hook that throws in mid-frame leaves the user's background", async () => {
  const stage = createStage();
  const background = new THREE.Color("blue");
  stage.scene.background = background;
  const mesh = stage.add(wall(basic(red)));
  const handle = applyGreyscale(stage.scene, { vignette: 1 });
  mesh.onBeforeRender = () => JSON.parse("{");
  await expect(stage.shoot()).rejects.toThrow(SyntaxError);
  handle.dispose();
  mesh.removeFromParent();
  expect(stage.scene.background).toBe(background);
  expectPixel((await stage.shoot()).at(), [0, 0, 255], 0);
});

const outputs = {
  "with colour management off"() {
    THREE.ColorManagement.enabled = false;
    onTestFinished(() => void Object.assign(THREE.ColorManagement, { enabled: true }));
  },
  "with Display P3 output"(renderer) {
    THREE.ColorManagement.define({ [DisplayP3ColorSpace]: DisplayP3ColorSpaceImpl });
    renderer.outputColorSpace = DisplayP3ColorSpace;
  },
};

test.each(Object.keys(outputs))("%s, a background is the grey of what it showed", async (name) => {
  const stage = createStage();
  outputs[name](stage.renderer);
  stage.scene.background = colorOf([32, 96, 255]);
  const [shown] = (await stage.shoot()).columns(2);
  // A mesh that puts out just what the background shows.
  const fragmentShader = `void main() { gl_FragColor = vec4(${shown}) / 255.0; }`;
  stage.add(wall(new THREE.ShaderMaterial({ fragmentShader }))).position.x = 1;
  applyGreyscale(stage.scene);
  const frame = await stage.shoot();
  expect(frame.colorfulness).toBe(0);
  expectColumns(frame, [frame.at(40, 0), frame.at(8, 0)]);
});
