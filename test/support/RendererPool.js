import { NoToneMapping, SRGBColorSpace } from "three";
import { onTestFinished } from "vitest";

/** Renderers that outlive a test. A test that takes two gets two. */
export class RendererPool {
  #idle = new Map();
  #create;

  constructor(create) {
    this.#create = create;
  }

  take(parameters) {
    const key = JSON.stringify(parameters);
    if (!this.#idle.has(key)) this.#idle.set(key, []);
    const renderer = this.#idle.get(key).pop() ?? this.#create(parameters);
    onTestFinished(() => void this.#idle.get(key).push(renderer));
    return renderer;
  }
}

/** Undoes what tests change. One that changes anything else takes a renderer of its own, from `createStage`. */
export function resetRenderer(renderer, { alpha }) {
  renderer.setRenderTarget(null);
  renderer.setPixelRatio(1);
  renderer.setScissorTest(false);
  renderer.setClearColor(0, alpha ? 0 : 1);
  renderer.shadowMap.enabled = false;
  return Object.assign(renderer, {
    autoClear: true,
    toneMapping: NoToneMapping,
    outputColorSpace: SRGBColorSpace,
  });
}
