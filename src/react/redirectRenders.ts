import type { Object3D, WebGLRenderer } from "three";
import { isOnScreen } from "../webgl/internals/destination.js";
import type { NoirRenderer } from "../webgl/passes/NoirRenderer.js";

// `<Noir>` does not take over the frame loop. Whoever would draw its scene still does, at the same time and in the
// same viewport: react-three-fiber, drei's `View`, or the user. Only that call is sent through the pass.

export interface Redirect {
  scene: Object3D;
  noir: NoirRenderer;
  /** One at the canvas's root also takes each scissored view that has none of its own. */
  isRoot: boolean;
}

const redirectsByRenderer = /* @__PURE__ */ new WeakMap<WebGLRenderer, Redirect[]>();

function wrapRender(renderer: WebGLRenderer): Redirect[] {
  const redirects: Redirect[] = [];
  const render = renderer.render.bind(renderer);
  let isInside = false;

  renderer.render = (scene, camera): void => {
    // A render to a texture, as for a reflection or a contact shadow, is not the picture.
    const isShown = !isInside && isOnScreen(renderer);
    const redirect =
      redirects.findLast((each) => each.scene === scene) ??
      (renderer.getScissorTest() ? redirects.findLast((each) => each.isRoot) : undefined);
    if (!isShown || !redirect) {
      render(scene, camera);
      return;
    }
    isInside = true;
    try {
      redirect.noir.render(scene, camera);
    } finally {
      isInside = false;
    }
  };
  redirectsByRenderer.set(renderer, redirects);
  return redirects;
}

/** Returns the function that ends it. */
export function redirectRenders(renderer: WebGLRenderer, redirect: Redirect): () => void {
  const redirects = redirectsByRenderer.get(renderer) ?? wrapRender(renderer);
  redirects.push(redirect);
  return () => void redirects.splice(redirects.indexOf(redirect), 1);
}
