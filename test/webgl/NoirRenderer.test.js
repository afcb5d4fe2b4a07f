import * as THREE from "three";
import { NoirRenderer, presets } from "three-noir";
import { describe, expect, test } from "vitest";
import { expectColumns, expectFrame, expectPixel, Frame, readWebGL } from "../support/Frame.js";
import { basic, red, stillLife, swatches, wall } from "../support/props.js";
import { faded, toLinear } from "../support/reference.js";
import { looked } from "../support/referenceLook.js";
import { createStage, passes } from "../support/webglHosts.js";

const mount = passes.NoirRenderer;

describe("at intensity 0 it equals a plain render", () => {
  test.each([
    { antialias: false, toneMapping: THREE.NoToneMapping, background: 0x204080 },
    { antialias: true, toneMapping: THREE.ACESFilmicToneMapping, background: 0xffffff },
    { antialias: true, toneMapping: THREE.AgXToneMapping, alpha: true, background: null },
    { antialias: false, toneMapping: THREE.NoToneMapping, background: 0x808080, output: "srgb-linear" },
  ])("%j", async ({ toneMapping, background, output = "srgb", ...parameters }) => {
    const stage = createStage({ size: [96, 64], ...parameters });
    Object.assign(stage.renderer, { toneMapping, outputColorSpace: output });
    Object.assign(stillLife(stage).material, { transparent: true, opacity: 0.6 });
    stage.scene.background = background && new THREE.Color(background);
    stage.scene.fog = new THREE.Fog(0x8040ff, 3, 9);
    const plain = await stage.shoot();
    expectFrame(await stage.shoot(mount(stage, { ...presets.noir, intensity: 0 })), plain, 0);
  });
});

test("it draws on a renderer that has never been sized", () => {
  const renderer = new THREE.WebGLRenderer({ canvas: new OffscreenCanvas(8, 8) });
  const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color("red") });
  new NoirRenderer(renderer).render(scene, new THREE.PerspectiveCamera());
  expectFrame(readWebGL(renderer.getContext()), () => [76, 76, 76, 255], 1);
  renderer.dispose();
});

test("half-transparent red on a transparent canvas", async () => {
  const stage = createStage({ alpha: true });
  stage.add(wall(basic(red, { transparent: true, opacity: 128 / 255 })));
  expectPixel((await stage.shoot(mount(stage))).at(), [38, 38, 38, 128]);
  expectPixel((await stage.shoot(mount(stage, { formula: "luminance" }))).at(), [64, 64, 64, 128]);
});

test("samples follow the renderer's antialias, until they are set", async () => {
  const stage = createStage();
  stage.add(new THREE.Mesh(new THREE.CircleGeometry(0.8, 5), basic(red)));
  const surface = mount(stage);
  const levels = async () => new Set((await stage.shoot(surface)).greens).size;
  expect([surface.pass.samples, await levels()]).toEqual([0, 2]);
  surface.pass.samples = 4;
  expect(await levels()).toBe(5);
  surface.pass.samples = undefined;
  expect(surface.pass.samples).toBe(0);
  expect(new NoirRenderer(createStage({ antialias: true }).renderer).samples).toBe(4);
});

test("it takes one extra draw", async () => {
  const stage = createStage();
  stage.add(...swatches([red, red, red]));
  await stage.shoot(mount(stage, presets.noir));
  expect(stage.renderer.info.render.calls).toBe(4);
});

test.each([1, 1.5])("it respects the viewport and the scissor at a pixel ratio of %f", async (ratio) => {
  const stage = createStage();
  const { renderer } = stage;
  renderer.setPixelRatio(ratio);
  stillLife(stage);
  // After a shadow map three floors a fractional viewport that it had rounded.
  renderer.shadowMap.enabled = ratio === 1;
  const shootInset = (through) => {
    renderer.setScissorTest(false);
    renderer.setClearColor(0xff00ff);
    renderer.clear();
    renderer.setViewport(7, 11, 31, 25);
    renderer.setScissor(3, 13, 29, 31);
    renderer.setScissorTest(true);
    return stage.shoot(through);
  };
  const plain = await shootInset();
  const isUntouched = (x, y) => plain.at(x, y).join() === "255,0,255,255";
  const expected = (_, x, y) => (isUntouched(x, y) ? plain.at(x, y) : faded(plain.at(x, y)));
  expectFrame(await shootInset(mount(stage)), expected, 1);
});

test("the vignette is centred on the viewport", async () => {
  const stage = createStage({ size: [96, 48] });
  stage.add(wall(basic([200, 200, 200])));
  stage.renderer.setViewport(48, 0, 48, 48);
  const frame = await stage.shoot(mount(stage, { vignette: 1 }));
  expectPixel(frame.at(72, 24), 200, 0);
  expectPixel(frame.at(48, 0), frame.at(95, 47));
});

test("with autoClear off it draws over what is there", async () => {
  const stage = createStage();
  const [left, right] = swatches([red, [0, 255, 0]]);
  stage.renderer.render(left, stage.camera);
  stage.renderer.autoClear = false;
  stage.add(right);
  expectColumns(await stage.shoot(mount(stage)), [red, 150]);
});

test.each([
  ["sRGB", THREE.SRGBColorSpace, 76],
  ["linear", THREE.LinearSRGBColorSpace, 255 * toLinear(76.2)],
])("it draws to the current %s target", (_name, colorSpace, expected) => {
  const stage = createStage();
  stage.add(wall(basic(red)));
  const target = new THREE.WebGLRenderTarget(8, 8, { colorSpace });
  stage.renderer.setRenderTarget(target);
  mount(stage).render();
  const bytes = new Uint8Array(4 * 64);
  stage.renderer.readRenderTargetPixels(target, 0, 0, 8, 8, bytes);
  expectFrame(new Frame(bytes, 8, 8), () => [expected, expected, expected, 255], 1);
  expect(stage.renderer.getRenderTarget()).toBe(target);
});

test("it leaves the renderer as it found it, even when the scene throws", () => {
  const stage = createStage();
  const { renderer } = stage;
  const mesh = stage.add(wall(basic(red)));
  renderer.toneMapping = THREE.AgXToneMapping;
  renderer.autoClearDepth = false;
  renderer.setClearColor(0x123456, 0.5);
  renderer.setViewport(1, 2, 30, 40);
  const state = () => ({
    ...Object.fromEntries(Object.entries(renderer).filter(([, value]) => Object(value) !== value)),
    target: renderer.getRenderTarget(),
    viewport: renderer.getCurrentViewport(new THREE.Vector4()),
    glViewport: renderer.getContext().getParameter(WebGL2RenderingContext.VIEWPORT),
    clear: [renderer.getClearColor(new THREE.Color()), renderer.getClearAlpha()],
    autoReset: renderer.info.autoReset,
  });
  const before = state();
  const surface = mount(stage, { formula: "adaptive" });
  surface.render();
  expect(state()).toEqual(before);

  mesh.onBeforeRender = () => {
    throw new Error("the user's own");
  };
  expect(surface.render).toThrow("the user's own");
  expect(state()).toEqual(before);
});

test("it refuses what is not a renderer", () => {
  expect(() => new NoirRenderer(presets.noir)).toThrow(/renderer must be a WebGLRenderer/);
});

test("a look that needs ten bits keeps the alpha of a transparent canvas", async () => {
  const stage = createStage({ alpha: true });
  stage.add(wall(basic([100, 100, 100], { transparent: true, opacity: 0.5 })));
  const level = looked([100, 100, 100], { exposure: 1 })[0] / 2;
  expectPixel((await stage.shoot(passes.NoirRenderer(stage, { exposure: 1 }))).at(), [
    level,
    level,
    level,
    128,
  ]);
});
