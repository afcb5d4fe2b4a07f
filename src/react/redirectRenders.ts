import type { Camera, Object3D, Scene } from "three";

// `<Noir>` does not take over the frame loop. Whoever would draw its scene still does, at the same time and in the
// same viewport: react-three-fiber, drei's `View` or `RenderTexture`, or the user. Only that call is sent through the pass.

export interface Redirect {
  scene: Object3D;
  /** Whether it lies at the canvas's root, and not in a portal. */
  isRoot: boolean;
  ownsCamera(camera: Camera): boolean;
  render(scene: Object3D, camera: Camera): void;
}

interface Renderer {
  autoClear: boolean;
  getScissorTest(): boolean;
  render(scene: Object3D, camera: Camera): void;
}

const redirectsByRenderer = /* @__PURE__ */ new WeakMap<Renderer, Redirect[]>();

function wrapRender(renderer: Renderer, isOnScreen: (renderer: Renderer) => boolean): Redirect[] {
  const redirects: Redirect[] = [];
  const shown = new WeakSet<Redirect>();
  const render = renderer.render.bind(renderer);
  let isInside = false;

  function findRedirect(scene: Object3D, camera: Camera): Redirect | undefined {
    const own = redirects.findLast((each) => each.scene === scene);
    if (!isOnScreen(renderer)) {
      // A texture is the picture only for a portal that is never on screen. Others hold a reflection or a shadow.
      const isPicture = own && !own.isRoot && !shown.has(own) && own.ownsCamera(camera);
      return isPicture && !(scene as Scene).overrideMaterial ? own : undefined;
    }
    if (own) shown.add(own);
    // A render that replaces the canvas, or a view of it, is the root's picture. One that only adds to it is a HUD.
    const replaces = renderer.autoClear || renderer.getScissorTest();
    return own ?? (replaces ? redirects.findLast((each) => each.isRoot) : undefined);
  }

  renderer.render = (scene, camera): void => {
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
  };
  redirectsByRenderer.set(renderer, redirects);
  return redirects;
}

/** Returns the function that ends it. */
export function redirectRenders(
  renderer: Renderer,
  isOnScreen: (renderer: Renderer) => boolean,
  redirect: Redirect,
): () => void {
  const redirects = redirectsByRenderer.get(renderer) ?? wrapRender(renderer, isOnScreen);
  redirects.push(redirect);
  return () => void redirects.splice(redirects.indexOf(redirect), 1);
}
