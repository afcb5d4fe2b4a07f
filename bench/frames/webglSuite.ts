import * as pmndrs from "postprocessing";
import {
  HalfFloatType,
  MeshLambertMaterial,
  NearestFilter,
  type Scene,
  ShaderMaterial,
  type TextureDataType,
  UnsignedByteType,
  WebGLRenderTarget,
} from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { FilmPass } from "three/addons/postprocessing/FilmPass.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { FullScreenQuad, type Pass } from "three/addons/postprocessing/Pass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { ShaderPass } from "three/addons/postprocessing/ShaderPass.js";
import { BrightnessContrastShader } from "three/addons/shaders/BrightnessContrastShader.js";
import { CopyShader } from "three/addons/shaders/CopyShader.js";
import { LuminosityShader } from "three/addons/shaders/LuminosityShader.js";
import { VignetteShader } from "three/addons/shaders/VignetteShader.js";
import {
  applyGreyscale,
  GreyscaleMaterial,
  NoirPass,
  NoirRenderer,
  type NoirRendererOptions,
  presets,
} from "three-noir";
import { NoirEffect } from "three-noir/postprocessing";
import { camera, createRenderer, createScene, destroyRenderer, finish, smoothKnot } from "../scene.js";
import type { Expected } from "./checkPicture.js";
import { expectedOf, handleScenes } from "./routes.js";
import type { Contender, CreateSuite } from "./Suite.js";

type Drawing = Pick<Contender, "renderer" | "render" | "finish">;
type Row = [name: string, expected: Expected, drawing: Drawing];

const color: Expected = { color: "all" };
const grey: Expected = { color: "none" };
const noir = expectedOf(presets.noir);

const fourEffects = (): pmndrs.Effect[] => [
  new pmndrs.HueSaturationEffect({ saturation: -1 }),
  new pmndrs.BrightnessContrastEffect({ contrast: 0.2 }),
  new pmndrs.VignetteEffect(),
  new pmndrs.NoiseEffect({ premultiply: true }),
];

export const webglSuite: CreateSuite = async (size, samples) => {
  // A pass has its MSAA on the target and none on the canvas. A composer changes its renderer's settings.
  const renderers = [createRenderer(size, samples > 0), createRenderer(size), createRenderer(size)];
  const [direct, offscreen, composed] = renderers;
  const [scene, smooth] = [createScene(), createScene(undefined, smoothKnot)];

  const on = (renderer: typeof direct, render: () => void): Drawing => ({
    renderer,
    render,
    finish: () => finish(renderer),
  });
  const plainly = (shown: Scene): Drawing => on(direct, () => direct.render(shown, camera));

  function bareCopy(): Drawing {
    const target = new WebGLRenderTarget(...size, {
      samples,
      resolveDepthBuffer: false,
      minFilter: NearestFilter,
      magFilter: NearestFilter,
    });
    const material = new ShaderMaterial({ ...CopyShader, depthTest: false });
    material.uniforms = { tDiffuse: { value: target.texture }, opacity: { value: 1 } };
    const quad = new FullScreenQuad(material);
    return on(offscreen, () => {
      offscreen.setRenderTarget(target);
      offscreen.render(scene, camera);
      offscreen.setRenderTarget(null);
      offscreen.autoClear = false;
      quad.render(offscreen);
      offscreen.autoClear = true;
    });
  }

  function noirRenderer(options: NoirRendererOptions, shown = scene): Drawing {
    const pass = new NoirRenderer(offscreen, { ...options, samples });
    return on(offscreen, () => pass.render(shown, camera));
  }

  function effectPass(
    effects: pmndrs.Effect[],
    frameBufferType: TextureDataType = UnsignedByteType,
  ): Drawing {
    const composer = new pmndrs.EffectComposer(composed, { multisampling: samples, frameBufferType });
    composer.addPass(new pmndrs.RenderPass(scene, camera));
    composer.addPass(new pmndrs.EffectPass(camera, ...effects));
    return on(composed, () => composer.render());
  }

  function threeComposer(...passes: Pass[]): Drawing {
    const composer = new EffectComposer(
      offscreen,
      new WebGLRenderTarget(...size, { samples, type: HalfFloatType }),
    );
    for (const pass of [new RenderPass(scene, camera), ...passes]) composer.addPass(pass);
    return on(offscreen, () => composer.render());
  }

  const rows: Row[] = [
    ["plain colour frame", color, plainly(scene)],
    ...handleScenes(applyGreyscale).map(([name, expected, greyed]): Row => [name, expected, plainly(greyed)]),
    ["MeshLambertMaterial", color, plainly(createScene((color) => new MeshLambertMaterial({ color })))],
    [
      "GreyscaleMaterial",
      { color: "some" },
      plainly(createScene((color) => new GreyscaleMaterial({ color }))),
    ],
    [
      "GreyscaleMaterial, lights",
      { color: "some" },
      plainly(createScene((color) => new GreyscaleMaterial({ color, lights: true }))),
    ],
    ["floor: bare copy from RGBA8", color, bareCopy()],
    ...Object.entries(presets).map(
      ([name, look]): Row => [`NoirRenderer, ${name}`, expectedOf(look), noirRenderer(look)],
    ),
    [
      "NoirRenderer, noir, keepObjects",
      { color: "some" },
      noirRenderer({ ...presets.noir, keepObjects: scene.children.slice(8, 10) }),
    ],
    ["NoirRenderer, outline", grey, noirRenderer({ outline: 1 })],
    ["NoirEffect, plain", expectedOf({}), effectPass([new NoirEffect()])],
    ["NoirEffect, noir", noir, effectPass([new NoirEffect(presets.noir)])],
    ["NoirPass, noir", noir, threeComposer(new NoirPass(presets.noir))],
    ["postprocessing: ColorAverage", grey, effectPass([new pmndrs.ColorAverageEffect()])],
    ["postprocessing: DotScreen", { color: "some", marks: true }, effectPass([new pmndrs.DotScreenEffect()])],
    ["postprocessing: four effects", noir, effectPass(fourEffects())],
    [
      "the same, with bloom",
      noir,
      effectPass([new pmndrs.BloomEffect({ mipmapBlur: true }), ...fourEffects()]),
    ],
    ["the four, half float", noir, effectPass(fourEffects(), HalfFloatType)],
    ["three: Luminosity, Output", grey, threeComposer(new ShaderPass(LuminosityShader), new OutputPass())],
    [
      "three: Film, Contrast, Vignette, Output",
      noir,
      threeComposer(
        new FilmPass(0.5, true),
        new ShaderPass(BrightnessContrastShader),
        new ShaderPass(VignetteShader),
        new OutputPass(),
      ),
    ],
    ["plain colour frame, smooth knots", color, plainly(smooth)],
    ["NoirRenderer, outline, smooth knots", grey, noirRenderer({ outline: 1 }, smooth)],
    ["NoirRenderer, manga, smooth knots", expectedOf(presets.manga), noirRenderer(presets.manga, smooth)],
  ];
  return {
    title: "WebGLRenderer",
    contenders: rows.map(([name, expected, drawing]) => ({ name, expected, ...drawing })),
    dispose: () => renderers.forEach(destroyRenderer),
  };
};
