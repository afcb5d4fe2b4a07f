import * as pmndrs from "postprocessing";
import { createElement } from "react";
import { HalfFloatType, MeshLambertMaterial, NearestFilter, ShaderMaterial, WebGLRenderTarget } from "three";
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
import { applyGreyscale, GreyscaleMaterial, NoirPass, presets } from "three-noir";
import { NoirEffect } from "three-noir/postprocessing";
import { Noir } from "three-noir/react";
import { camera } from "../scene.js";
import type { Expected } from "./checkPicture.js";
import { reactDrawing } from "./reactDrawing.js";
import { expectedOf, handleScenes } from "./routes.js";
import type { CreateSuite } from "./Suite.js";
import type { Drawing, Row } from "./WebGLDrawings.js";
import { WebGLDrawings } from "./WebGLDrawings.js";

const color: Expected = { color: "all" };
const grey: Expected = { color: "none" };
const noir = expectedOf(presets.noir);

const fourEffects = (): pmndrs.Effect[] => [
  new pmndrs.HueSaturationEffect({ saturation: -1 }),
  new pmndrs.BrightnessContrastEffect({ contrast: 0.2 }),
  new pmndrs.VignetteEffect(),
  new pmndrs.NoiseEffect({ premultiply: true }),
];

export const webglSuite: CreateSuite = async (createScene, size, samples) => {
  const drawings = new WebGLDrawings(size, samples);
  const { offscreen } = drawings;
  const scene = createScene();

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
    return drawings.on(offscreen, () => {
      offscreen.setRenderTarget(target);
      offscreen.render(scene, camera);
      offscreen.setRenderTarget(null);
      offscreen.autoClear = false;
      quad.render(offscreen);
      offscreen.autoClear = true;
    });
  }

  function threeComposer(...passes: Pass[]): Drawing {
    const composer = new EffectComposer(
      offscreen,
      new WebGLRenderTarget(...size, { samples, type: HalfFloatType }),
    );
    for (const pass of [new RenderPass(scene, camera), ...passes]) composer.addPass(pass);
    return drawings.on(offscreen, () => composer.render());
  }

  const rows: Row[] = [
    ["plain colour frame", color, drawings.plainly(scene)],
    ...handleScenes(createScene, applyGreyscale).map(
      ([name, expected, greyed]): Row => [name, expected, drawings.plainly(greyed)],
    ),
    [
      "MeshLambertMaterial",
      color,
      drawings.plainly(createScene((color) => new MeshLambertMaterial({ color }))),
    ],
    [
      "GreyscaleMaterial",
      { color: "background" },
      drawings.plainly(createScene((color) => new GreyscaleMaterial({ color }))),
    ],
    [
      "GreyscaleMaterial, lights",
      { color: "background" },
      drawings.plainly(createScene((color) => new GreyscaleMaterial({ color, lights: true }))),
    ],
    ["floor: bare copy from RGBA8", color, bareCopy()],
    ...Object.entries(presets)
      .filter(([, look]) => look.outline === 0)
      .map(
        ([name, look]): Row => [
          `NoirRenderer, ${name}`,
          expectedOf(look),
          drawings.noirRenderer(scene, look),
        ],
      ),
    [
      "NoirRenderer, noir, keepObjects",
      { color: "some" },
      drawings.noirRenderer(scene, { ...presets.noir, keepObjects: scene.children[0].children.slice(0, 1) }),
    ],
    [
      "React, <Noir>, noir",
      noir,
      await reactDrawing(drawings, createScene(), createElement(Noir, { ...presets.noir, samples })),
    ],
    ["NoirEffect, plain", expectedOf({}), drawings.effectPass(scene, [new NoirEffect()])],
    ["NoirEffect, noir", noir, drawings.effectPass(scene, [new NoirEffect(presets.noir)])],
    ["NoirPass, noir", noir, threeComposer(new NoirPass(presets.noir))],
    ["postprocessing: ColorAverage", grey, drawings.effectPass(scene, [new pmndrs.ColorAverageEffect()])],
    [
      "postprocessing: DotScreen",
      { color: "some", marks: true },
      drawings.effectPass(scene, [new pmndrs.DotScreenEffect()]),
    ],
    ["postprocessing: four effects", noir, drawings.effectPass(scene, fourEffects())],
    [
      "the same, with bloom",
      noir,
      drawings.effectPass(scene, [new pmndrs.BloomEffect({ mipmapBlur: true }), ...fourEffects()]),
    ],
    ["the four, half float", noir, drawings.effectPass(scene, fourEffects(), HalfFloatType)],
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
  ];
  return drawings.suiteOf("WebGLRenderer", rows);
};
