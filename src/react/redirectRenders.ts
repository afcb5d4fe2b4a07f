import type { Camera, Object3D, Scene } from "three";
import { addHook } from "../core/internals/hookTable.js";

// `<Noir>` does not take over the frame loop. react-three-fiber, drei's `View` or `RenderTexture`, or the user's code
// still calls `renderer.render` as before, and that call is redirected through the pass.

export interface Redirect {
  scene: Object3D;
  /** Whether the `<Noir>` is at the root of the canvas, rather than in a portal. */
  isRoot: boolean;
  ownsCamera(camera: Camera): boolean;
  render(scene: Object3D, camera: Camera): void;
  /** Called when the pass is given a composer's output in place of the scene. */
  onComposed(): void;
}

interface Renderer {
  autoClear: boolean;
  getScissorTest(): boolean;
  render(scene: Object3D, camera: Camera): void;
}

const redirectsByRenderer = /* @__PURE__ */ new WeakMap<Renderer, Redirect[]>();

function listenToRenders(renderer: Renderer, isOnScreen: (renderer: Renderer) => boolean): Redirect[] {
  const redirects: Redirect[] = [];
  const shown = new WeakSet<Redirect>();
  let isInside = false;
  /** Whether the root's scene was last rendered to a buffer, which a composer's last pass will then show. */
  let isComposed = false;

  function findRedirect(scene: Object3D, camera: Camera): Redirect | undefined {
    const own = redirects.findLast((each) => each.scene === scene);
    if (!isOnScreen(renderer)) {
      isComposed ||= Boolean(own?.isRoot && own.ownsCamera(camera));
      // An offscreen render is redirected only for a portal that never renders to the screen. Other offscreen renders
      // are reflections or shadows.
      const isPicture = own && !own.isRoot && !shown.has(own) && own.ownsCamera(camera);
      return isPicture && !(scene as Scene).overrideMaterial ? own : undefined;
    }
    if (own) shown.add(own);
    const root = redirects.findLast((each) => each.isRoot);
    // The root's `<Noir>` also takes any render that replaces the canvas or a part of it. A render that only adds to
    // the canvas is a HUD.
    const replaces = isComposed || renderer.autoClear || renderer.getScissorTest();
    if (!own && isComposed) root?.onComposed();
    isComposed = false;
    return own ?? (replaces ? root : undefined);
  }

  addHook<Renderer["render"]>(renderer, "render", (render) => (scene, camera) => {
    const redirect = isInside ? undefined : findRedirect(scene, camera);
    if (!redirect) {
      render(scene, camera);
      return;
    }
    isInside = true;
    try {
      redirect.render(scene, camera);
    } finally {
      isInside = false;
    }
  });
  redirectsByRenderer.set(renderer, redirects);
  return redirects;
}

/** Starts redirecting renders, and returns the function that stops it. */
export function redirectRenders(
  renderer: Renderer,
  isOnScreen: (renderer: Renderer) => boolean,
  redirect: Redirect,
): () => void {
  const redirects = redirectsByRenderer.get(renderer) ?? listenToRenders(renderer, isOnScreen);
  redirects.push(redirect);
  return () => void redirects.splice(redirects.indexOf(redirect), 1);
}
