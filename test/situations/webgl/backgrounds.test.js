import * as THREE from "three";
import { DisplayP3ColorSpace, DisplayP3ColorSpaceImpl } from "three/addons/math/ColorSpaces.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { applyGreyscale } from "three-noir";
import { expect, onTestFinished, test, vi } from "vitest";
import { expectColumns, expectFrame, expectPixel } from "../../support/Frame.js";
import { basic, colorOf, red, wall } from "../../support/props.js";
import { createStage, pmndrsComposer, threeComposer } from "../../support/webglHosts.js";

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

test("after a hook has thrown in mid-frame, the grain still moves", async () => {
  const stage = createStage();
  const mesh = stage.add(wall(basic([128, 128, 128])));
  applyGreyscale(stage.scene, { grain: 1 });
  mesh.onBeforeRender = () => JSON.parse("{");
  await expect(stage.shoot()).rejects.toThrow(SyntaxError);
  mesh.onBeforeRender = () => {};
  const first = await stage.shoot();
  vi.spyOn(performance, "now").mockReturnValue(performance.now() + 1000);
  expect((await stage.shoot()).greens).not.toEqual(first.greens);
});

test("a look keeps a built-in material that draws at the far plane, as a sky does", async () => {
  const stage = createStage();
  stage.add(wall(basic([255, 255, 255]))).material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace(
      "#include <fog_vertex>",
      "gl_Position.z = gl_Position.w;",
    );
  };
  applyGreyscale(stage.scene, { contrast: 0.5 });
  expectPixel((await stage.shoot()).at(), 255);
});

test("a greyed scene is cleared once, and takes no draw for its background", async () => {
  const stage = createStage();
  stage.scene.background = new THREE.Color("red");
  applyGreyscale(stage.scene);
  const clear = vi.spyOn(stage.renderer.getContext(), "clear");
  for (let frame = 0; frame < 2; frame++) expectPixel((await stage.shoot()).at(), 76);
  expect([clear.mock.calls.length, stage.renderer.info.render.calls]).toEqual([2, 0]);
});

const composers = {
  three: (stage) => threeComposer(stage, new OutputPass()),
  postprocessing: (stage) => pmndrsComposer(stage),
  "postprocessing with MSAA": (stage) => Object.assign(pmndrsComposer(stage), { multisampling: 4 }),
};

test.each(Object.keys(composers))(
  "in %s, a clear colour is grey in a late handle's first frame",
  async (name) => {
    const stage = createStage();
    stage.renderer.setClearColor("red");
    const composer = composers[name](stage);
    expectPixel((await stage.shoot(composer)).at(), red);
    applyGreyscale(stage.scene);
    expectPixel((await stage.shoot(composer)).at(), 76);
  },
);

test("a greyed overlay leaves the picture below it, in its first frame too", async () => {
  const stage = createStage();
  const { renderer, camera } = stage;
  renderer.setClearColor("blue");
  stage.add(wall(basic(red))).translateX(-1);
  renderer.render(stage.scene, camera);
  const overlay = new THREE.Scene();
  applyGreyscale(overlay, { lift: 0.5 });
  renderer.autoClear = false;
  renderer.render(overlay, camera);
  expectColumns(stage.read(), [red, [0, 0, 255]]);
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

class ClearsDepth extends THREE.Mesh {
  onAfterRender(renderer) {
    renderer.clearDepth();
  }
}

test.each([
  ["a subclass that clears the depth", (material) => new ClearsDepth(new THREE.PlaneGeometry(), material)],
  [
    "a polygon offset",
    (material) => wall(Object.assign(material, { polygonOffset: true, polygonOffsetUnits: 1e8 })),
  ],
])("a look's background does not cover %s", async (_, create) => {
  const stage = createStage();
  stage.add(create(basic([255, 255, 255])));
  const plain = await stage.shoot();
  expectPixel(plain.at(), 255);
  applyGreyscale(stage.scene, { contrast: 0.1 });
  expectFrame(await stage.shoot(), plain, 0);
});

test("bars outside the viewport get the look, and a second view without one does not", async () => {
  const stage = createStage();
  const { renderer, scene, camera } = stage;
  renderer.setClearColor(colorOf([88, 88, 88]));
  renderer.setViewport(16, 0, 16, 48);
  applyGreyscale(scene, { exposure: -2 });
  expectColumns(await stage.shoot(), [43, 43, 43]);
  const other = new THREE.Scene();
  applyGreyscale(other);
  renderer.autoClear = false;
  renderer.setViewport(32, 0, 16, 48);
  renderer.render(other, camera);
  expectColumns(stage.read(), [43, 43, 88]);
});

test("a composer with a fractional size has a grey clear colour from the first frame", async () => {
  const stage = createStage({ size: [51, 51] });
  stage.renderer.setPixelRatio(1.25);
  stage.renderer.setClearColor("red");
  applyGreyscale(stage.scene);
  expectPixel((await stage.shoot(threeComposer(stage, new OutputPass()))).at(), 76);
});
