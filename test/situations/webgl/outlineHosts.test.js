import * as postprocessing from "postprocessing";
import * as THREE from "three";
import { Reflector } from "three/addons/objects/Reflector.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { ShaderPass } from "three/addons/postprocessing/ShaderPass.js";
import { TexturePass } from "three/addons/postprocessing/TexturePass.js";
import { CopyShader } from "three/addons/shaders/CopyShader.js";
import { applyGreyscale, NoirPass, presets } from "three-noir";
import { NoirEffect } from "three-noir/postprocessing";
import { expect, test } from "vitest";
import { expectFrame, expectPixel } from "../../support/Frame.js";
import { cube, lineWidths, whiteStage } from "../../support/lines.js";
import { basic, red, textureOf, threeVersion } from "../../support/props.js";
import { takeWarnings } from "../../support/warnings.js";
import { createStage, passes, pmndrsComposer, threeComposer } from "../../support/webglHosts.js";

function stageWithSquare(parameters) {
  const stage = createStage(parameters);
  stage.add(new THREE.Mesh(new THREE.PlaneGeometry(), basic(red)));
  return stage;
}

function expectSquare(frame) {
  expect(Math.min(frame.at(11)[1], frame.at(12)[1])).toBeLessThan(140);
  for (const x of [4, 24]) expect(frame.at(x)[1]).toBeGreaterThan(200);
}

test("a NoirPass finds the composer's scene after any pass, from its first frame", async () => {
  const stage = stageWithSquare();
  expectSquare(
    await stage.shoot(threeComposer(stage, new ShaderPass(CopyShader), new NoirPass(presets.lineArt))),
  );
});

test("a NoirPass warns once if its composer renders no scene, and takes one as an option", async () => {
  const stage = stageWithSquare();
  const pass = new NoirPass(presets.lineArt);
  const composer = threeComposer(stage, new TexturePass(textureOf(1, 1, () => red)), pass);
  composer.passes[0].enabled = false;
  await stage.shoot();
  for (let i = 0; i < 2; i++) expectFrame(await stage.shoot(composer), () => [255, 255, 255], 0);
  expect(takeWarnings()).toEqual([expect.stringMatching(/scene.*camera/)]);
  pass.setValues({ scene: stage.scene, camera: stage.camera });
  expectSquare(await stage.shoot(composer));
});

test("a second RenderPass that draws an overlay leaves the lines to the main scene", async () => {
  const stage = stageWithSquare();
  const [ours, theirs] = [new NoirPass(presets.lineArt), new NoirEffect(presets.lineArt)];
  for (const [composer, Overlay] of [
    [threeComposer(stage, ours), RenderPass],
    [pmndrsComposer(stage, theirs), postprocessing.RenderPass],
  ]) {
    const overlay = Object.assign(new Overlay(new THREE.Scene(), new THREE.PerspectiveCamera()), {
      clear: false,
    });
    composer.passes.splice(1, 0, overlay);
    for (let frame = 0; frame < 2; frame++) expectSquare(await stage.shoot(composer));
  }
});

test.runIf(threeVersion >= 182)(
  "a renderer with its own output buffer has lines, in setEffects too",
  async () => {
    const stage = stageWithSquare({ outputBufferType: THREE.HalfFloatType });
    stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
    expectSquare(await stage.shoot(passes.NoirRenderer(stage, presets.lineArt)));
    stage.renderer.setEffects([
      new NoirPass({ ...presets.lineArt, scene: stage.scene, camera: stage.camera }),
    ]);
    expectSquare(await stage.shoot());
  },
);

test("a NoirEffect in a second EffectPass finds the scene, and survives the removal of the first", async () => {
  const stage = stageWithSquare();
  const { renderer, scene, camera } = stage;
  const composer = new postprocessing.EffectComposer(renderer, { multisampling: 4 });
  const effect = new NoirEffect({ lift: 1, outlineSize: 8 });
  const first = new postprocessing.EffectPass(camera, new postprocessing.BloomEffect());
  for (const pass of [
    new postprocessing.RenderPass(scene, camera),
    first,
    new postprocessing.EffectPass(camera, effect),
  ])
    composer.addPass(pass);
  await stage.shoot(composer);
  effect.outline = 1;
  expectSquare(await stage.shoot(composer));
  composer.removePass(first);
  scene.clear();
  expectPixel((await stage.shoot(composer)).at(12), 255);
});

test("a mirror is rendered once, and a user's vertex shader moves the lines", async () => {
  const stage = stageWithSquare().lookFrom(0, 0, 3);
  let renders = 0;
  stage.scene.onBeforeRender = () => renders++;
  stage
    .add(new Reflector(new THREE.PlaneGeometry(9, 9), { textureWidth: 8, textureHeight: 8 }))
    .translateZ(-1);
  const surface = passes.NoirRenderer(stage, presets.lineArt);
  expect(Math.min(...(await stage.shoot(surface)).greens)).toBe(0);
  // The picture, the mirror's picture and the depth.
  expect(renders).toBe(3);
  stage.scene.children[0].material = new THREE.ShaderMaterial({
    // This takes the square's sides to a quarter of the way across the view.
    vertexShader:
      "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(1.092 * position, 1.0); }",
  });
  expectSquare(await stage.shoot(surface));
});

/** A mesh just outside the view, where only the margin of the outlines' render reaches it. */
const justOutside = (material) => new THREE.Mesh(new THREE.PlaneGeometry(), material).translateX(1.6);

test("an environment map that the outlines' render is the first to use is still converted", async () => {
  const stage = createStage();
  const environment = textureOf(128, 64, () => [200, 200, 200]);
  stage.scene.environment = Object.assign(environment, { mapping: THREE.EquirectangularReflectionMapping });
  const mesh = stage.add(justOutside(new THREE.MeshStandardMaterial({ metalness: 1, roughness: 0 })));
  const surface = passes.NoirRenderer(stage, { outline: 1 });
  await stage.shoot(surface);
  mesh.position.x = 0;
  expectPixel((await stage.shoot(surface)).at(), 200, 2);
});

test("a handle that first meets the renderer in the outlines' render still sees later clears", async () => {
  const stage = createStage();
  stage.scene.background = new THREE.Color("red");
  applyGreyscale(stage.add(justOutside(basic(red))));
  await stage.shoot(passes.NoirRenderer(stage, { outline: 1 }));
  applyGreyscale(stage.scene);
  expectPixel((await stage.shoot()).at(), 76);
});

test("a uniform that onBeforeCompile adds keeps its value, and moves the picture and the lines alike", async () => {
  const stage = stageWithSquare();
  const { material } = stage.scene.children[0];
  material.onBeforeCompile = (shader) => {
    shader.uniforms.size = { value: 0.5 };
    shader.vertexShader = `uniform float size;\n${shader.vertexShader.replace("#include <begin_vertex>", "$&\ntransformed *= size;")}`;
    material.userData.shader = shader;
  };
  await stage.shoot();
  material.userData.shader.uniforms.size.value = 1;
  const surface = passes.NoirRenderer(stage, presets.lineArt);
  for (let frame = 0; frame < 2; frame++) expectSquare(await stage.shoot(surface));
  material.userData.shader.uniforms.size.value = 1.5;
  expect([(await stage.shoot()).at(7)[0], (await stage.shoot(surface)).at(6)[0]]).toEqual([255, 0]);
});

test.each([
  [
    "a raw GLSL 1 shader",
    () =>
      new THREE.RawShaderMaterial({
        uniforms: { texture: { value: textureOf(1, 1, () => red) } },
        vertexShader:
          "attribute vec3 position; uniform mat4 projectionMatrix, modelViewMatrix; varying vec2 at; void main() { at = position.xy; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
        fragmentShader:
          "precision mediump float; uniform sampler2D texture; varying vec2 at; void main() { gl_FragColor = texture2D(texture, at); }",
      }),
  ],
  [
    "a shader that defines main as a macro",
    () =>
      new THREE.ShaderMaterial({
        fragmentShader: "#define main main\nvoid main() { gl_FragColor = vec4(1.0); }",
      }),
  ],
  [
    "a material that has a handle",
    () => {
      const material = new THREE.MeshStandardMaterial();
      applyGreyscale(material, { pattern: "dots", clay: 1 });
      return material;
    },
  ],
])("%s has its creases", async (_, create) => {
  const stage = await whiteStage(createStage);
  stage.add(cube(create()));
  expect(
    lineWidths(await stage.shoot(passes.NoirRenderer(stage, { outline: 1, outlineSize: 7.5, lift: 1 }))),
  ).toEqual([2, 2, 2]);
});
