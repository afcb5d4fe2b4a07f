import * as postprocessing from "postprocessing";
import { HalfFloatType, WebGLRenderer } from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { applyGreyscale, GreyscaleMaterial, NoirPass, NoirRenderer } from "three-noir";
import { NoirEffect } from "three-noir/postprocessing";
import { onTestFinished, vi } from "vitest";
import { readWebGL } from "./Frame.js";
import { RendererPool, resetRenderer } from "./RendererPool.js";
import { nextEvent, nextFrame, Stage, skipTime } from "./Stage.js";

class WebGLStage extends Stage {
  read() {
    return readWebGL(this.renderer.getContext());
  }

  makeCanvasHDR() {
    const gl = this.renderer.getContext();
    gl.drawingBufferStorage(gl.RGBA16F, gl.drawingBufferWidth, gl.drawingBufferHeight);
  }

  /** The red of an HDR canvas's first pixel. */
  readFloat() {
    const gl = this.renderer.getContext();
    const pixel = new Float32Array(4);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.FLOAT, pixel);
    return pixel[0];
  }

  async loseContext() {
    // three logs the loss and the return.
    vi.spyOn(console, "log").mockImplementation(() => {});
    this.renderer.forceContextLoss();
    await nextEvent(this.renderer.domElement, "webglcontextlost");
    // A context can be restored only after the event has been dispatched.
    await nextFrame();
    // Long enough for the adaptive formula to want another sample.
    skipTime(300);
  }

  restoreContext() {
    this.renderer.forceContextRestore();
    return nextEvent(this.renderer.domElement, "webglcontextrestored");
  }
}

export function createStage({ size, ...parameters } = {}) {
  const renderer = new WebGLRenderer(parameters);
  // Otherwise a composer's first clear is opaque.
  if (parameters.alpha) renderer.setClearAlpha(0);
  onTestFinished(() => {
    renderer.dispose();
    renderer.forceContextLoss();
  });
  return new WebGLStage(renderer, { size });
}

const sharedRenderers = new RendererPool((parameters) => new WebGLRenderer(parameters));

/** A stage on a renderer that earlier tests have used, and whose programs are therefore compiled. */
export function reuseStage({ size, ...parameters } = {}) {
  return new WebGLStage(resetRenderer(sharedRenderers.take(parameters), parameters), { size });
}

export function threeComposer({ renderer, scene, camera }, ...passes) {
  const composer = new EffectComposer(renderer);
  for (const pass of [new RenderPass(scene, camera), ...passes]) composer.addPass(pass);
  return composer;
}

export function pmndrsComposer({ renderer, scene, camera }, ...effects) {
  const composer = new postprocessing.EffectComposer(renderer, { frameBufferType: HalfFloatType });
  composer.addPass(new postprocessing.RenderPass(scene, camera));
  composer.addPass(
    effects.length ? new postprocessing.EffectPass(camera, ...effects) : new postprocessing.CopyPass(),
  );
  return composer;
}

const hosted = (pass, composer) => ({ pass, composer, render: () => composer.render() });

/** Each puts a pass on a stage, and returns it with the way to draw a frame. */
export const passes = {
  NoirRenderer(stage, options) {
    const pass = new NoirRenderer(stage.renderer, options);
    return { pass, render: () => pass.render(stage.scene, stage.camera) };
  },
  NoirEffect(stage, options) {
    const pass = new NoirEffect(options);
    return hosted(pass, pmndrsComposer(stage, pass));
  },
  "NoirPass before OutputPass"(stage, options) {
    const pass = new NoirPass({ scene: stage.scene, camera: stage.camera, ...options });
    return hosted(pass, threeComposer(stage, pass, new OutputPass()));
  },
  "NoirPass after OutputPass"(stage, options) {
    const pass = new NoirPass({ scene: stage.scene, camera: stage.camera, ...options });
    return hosted(pass, threeComposer(stage, new OutputPass(), pass));
  },
  "NoirPass last"(stage, options) {
    const pass = new NoirPass({ scene: stage.scene, camera: stage.camera, ...options });
    return hosted(pass, threeComposer(stage, pass));
  },
};

export const hosts = [
  {
    name: "WebGLRenderer",
    createStage,
    reuseStage,
    applyGreyscale,
    GreyscaleMaterial,
    passes,
    mainPass: passes.NoirRenderer,
    passBeforeToneMapping: passes["NoirPass before OutputPass"],
    compose: (stage) => threeComposer(stage, new OutputPass()),
  },
];
