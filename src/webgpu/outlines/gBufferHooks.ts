import type { Renderer } from "three/webgpu";
import { type Material, type NodeBuilder, NodeMaterial, Vector4 } from "three/webgpu";
import { constantOverrides, sourceOf } from "../../core/internals/standIns.js";
import { GBufferDraws } from "../../core/outlines/GBufferDraws.js";
import { gBufferRenderOf, markGBufferRender } from "../../core/outlines/gBufferRender.js";
import { HookMuting } from "../../core/outlines/HookMuting.js";
import { outlineLayout } from "../../core/outlines/layouts.js";
import { createGBuffer } from "../../core/outlines/Outlines.js";
import { OutlineUsers } from "../../core/outlines/OutlineUsers.js";
import { outlineCameraFor } from "../../core/outlines/outlineCamera.js";
import { perRenderer } from "../../core/perRenderer.js";
import { watchBuild } from "../internals/builds.js";
import { unbundle } from "../internals/bundles.js";
import { canReadDepthWithStencil } from "../internals/gpuLimits.js";
import { listen } from "../internals/hooks.js";
import { internalsOf } from "../internals/renderer.js";
import { withRenderTarget } from "../rendererState.js";
import { gBufferTexel } from "./gBufferTexel.js";

const draws = new GBufferDraws((cutsOut) =>
  constantOverrides({
    // Without lights, the shader has no lighting to drop, and no shadow map is rendered for it.
    lights: false,
    lightsNode: null,
    backdropNode: null,
    transmissionNode: null,
    mrtNode: null,
    fog: false,
    build(this: NodeMaterial, builder: NodeBuilder): void {
      watchBuild(builder, () => (color) => gBufferTexel(color, cutsOut));
      NodeMaterial.prototype.build.call(this, builder);
    },
    customProgramCacheKey(this: Material): string {
      const source = sourceOf(this) as NodeMaterial;
      return `${source.customProgramCacheKey()}|three-noir G-buffer ${cutsOut} ${source.fog}`;
    },
  }),
);

/** Starts listening for a renderer's G-buffer renders, and returns the means to mute its hooks during them. */
export const gBufferHooksOf = /* @__PURE__ */ perRenderer((renderer: Renderer) => {
  const muting = new HookMuting(renderer);
  listen(renderer, "_background.update", (update) => (scene, list, context) => {
    update(scene, list, context);
    if (!gBufferRenderOf(list.camera)) return;
    unbundle(list, () => true);
    draws.replaceDraws(list);
    // `compileAsync` would otherwise leave the G-buffer bound for the frames that are rendered while it works.
    const compilation = internalsOf(renderer)._precompilationState;
    if (compilation) compilation.outputRenderTarget = null;
  });
  listen(renderer, "_nodes.updateBefore", (update) => (renderObject) => {
    if (!muting.isMuted) update(renderObject);
  });
  return muting;
});

/** Returns the passes of a renderer. While any of them wants outlines, `compileAsync` includes the G-buffer's shaders. */
export const outlineUsersOf = /* @__PURE__ */ perRenderer((renderer: Renderer) => {
  const users = new OutlineUsers();
  listen(renderer, "compileAsync", (compile) => async (root, camera, ...others) => {
    await compile(root, camera, ...others);
    if (!users.wantOutlines) return;
    gBufferHooksOf(renderer);
    const whole = new Vector4(0, 0, 1, 1);
    const outlineCamera = outlineCameraFor(camera, whole, whole);
    markGBufferRender(outlineCamera, {
      subject: "solids",
      outlined: undefined,
      hasFog: false,
      uniforms: outlineLayout.defaults,
    });
    // A pipeline depends on the target's formats, but not on its size.
    const hasStencil = renderer.stencil && canReadDepthWithStencil(renderer);
    const target = createGBuffer(hasStencil, renderer.reversedDepthBuffer);
    const bound = renderer.getRenderTarget();
    await withRenderTarget(renderer, target, () => compile(root, outlineCamera, others[0]));
    if (bound) renderer.setRenderTarget(bound);
    target.dispose();
  });
  return users;
});
