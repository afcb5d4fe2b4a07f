import type { Object3D, Scene, WebGLRenderer } from "three";
import type { GreyscaleHandle, GreyscaleOptions } from "../../core/fades/Fade.js";
import { FadeGraph } from "../../core/fades/FadeGraph.js";
import { needsWebGL, warn } from "../../core/messages.js";
import { isNodeRenderer } from "../../core/renderers.js";
import { watchDraws } from "../internals/draws.js";
import { Backdrop } from "./Backdrop.js";
import { DrawFader, patchMaterial } from "./DrawFader.js";

/** Null for a renderer of the wrong kind. */
const faders = /* @__PURE__ */ new WeakMap<object, DrawFader | null>();
const backdrops = /* @__PURE__ */ new WeakMap<Object3D, Backdrop>();

function meet(renderer: object): DrawFader | null {
  let fader = faders.get(renderer);
  if (fader === undefined) {
    fader = isNodeRenderer(renderer) ? null : new DrawFader(renderer as WebGLRenderer, graph);
    faders.set(renderer, fader);
    if (fader) watchDraws(renderer as WebGLRenderer, fader);
    else warn(needsWebGL("This applyGreyscale", "applyGreyscale"));
  }
  return fader;
}

const graph: FadeGraph = /* @__PURE__ */ new FadeGraph({
  prepare: patchMaterial,
  beforeRender(object, renderer, camera, material) {
    const fader = meet(renderer);
    const fade = !material && graph.nearest(object);
    if (!fader || !fade) return;

    const scene = object as Scene;
    if (!backdrops.has(scene)) backdrops.set(scene, new Backdrop(scene));
    if (!scene.background) fader.earlierClear.repeatInGrey(fade);
    backdrops.get(scene)?.begin(renderer as WebGLRenderer, camera, fade);
  },
  afterScene: (scene, _renderer, camera) => backdrops.get(scene)?.end(camera),
});

/**
 * Greys an object and all below it, in its own materials, after lighting and fog, at no extra draw.
 * On a `Scene` it covers the background too. A second call updates and returns the same handle.
 */
export function applyGreyscale(object: Object3D, options?: GreyscaleOptions): GreyscaleHandle {
  return graph.apply(object, options);
}
