import { type Material, type WebGLRenderer, WebGLRenderTarget } from "three";
import { setHidden } from "../../core/hiddenProperty.js";
import { constantOverrides, materialId, roleOf, sourceOf } from "../../core/internals/standIns.js";
import { materialsOf } from "../../core/materialsOf.js";
import { GBufferDraws, packPart } from "../../core/outlines/GBufferDraws.js";
import { gBufferRenderOf } from "../../core/outlines/gBufferRender.js";
import { HookMuting } from "../../core/outlines/HookMuting.js";
import { outlineLayout, partLayout } from "../../core/outlines/layouts.js";
import { OutlineUsers } from "../../core/outlines/OutlineUsers.js";
import { withOverrides } from "../../core/overrides.js";
import { perRenderer } from "../../core/perRenderer.js";
import { uploadUniform } from "../internals/draws.js";
import { writeToGBuffer } from "../internals/gBufferShader.js";
import { listen, onDrawLists } from "../internals/hooks.js";
import { addPrefix } from "../internals/patchShader.js";
import type { Shader } from "../internals/programs.js";
import { compileLikeSource } from "../internals/standInUniforms.js";
import { withRenderTarget } from "../rendererState.js";

const uniforms = {
  noirOutlines: { value: outlineLayout.pack({}) },
  noirPart: { value: partLayout.pack({}) },
};

const draws = new GBufferDraws((cutsOut) =>
  constantOverrides({
    onBeforeCompile(this: Material, shader: Shader, renderer: WebGLRenderer): void {
      compileLikeSource(sourceOf(this), shader, renderer);
      writeToGBuffer(shader, renderer, cutsOut);
      for (const [name, uniform] of Object.entries(uniforms))
        setHidden(shader.uniforms, addPrefix(name), uniform);
    },
    customProgramCacheKey(this: Material): string {
      return `${sourceOf(this).customProgramCacheKey()}|three-noir G-buffer ${cutsOut}`;
    },
  }),
);

const partName = /* @__PURE__ */ addPrefix("noirPart");

/** Starts listening for a renderer's G-buffer renders, and returns the means to mute its hooks during them. */
export const gBufferHooksOf = /* @__PURE__ */ perRenderer((renderer: WebGLRenderer) => {
  const muting = new HookMuting(renderer);
  let lastMaterialId = -1;
  onDrawLists(renderer, (lists, _scene, camera) => {
    const render = gBufferRenderOf(camera);
    if (!render) return;
    draws.replaceDraws(lists);
    uniforms.noirOutlines.value = render.uniforms;
    lastMaterialId = -1;
  });
  listen(renderer, "copyFramebufferToTexture", (copy) => (texture, position, level) => {
    if (!muting.isMuted) copy(texture, position, level);
  });
  listen(renderer, "renderBufferDirect", (draw) => (camera, scene, geometry, material, object, group) => {
    if (!muting.isMuted) {
      draw(camera, scene, geometry, material, object, group);
    } else if (roleOf(material) === "outlines") {
      packPart(object, material, camera, uniforms.noirPart.value);
      if (materialId(material) === lastMaterialId)
        uploadUniform(renderer, material, partName, uniforms.noirPart.value);
      lastMaterialId = materialId(material);
      muting.unmuteDuring(() => draw(camera, scene, geometry, material, object, group));
    }
  });
  return muting;
});

/** Returns the passes of a renderer. While any of them wants outlines, `compile` and `compileAsync` include the G-buffer's shaders. */
export const outlineUsersOf = /* @__PURE__ */ perRenderer((renderer: WebGLRenderer) => {
  const users = new OutlineUsers();
  listen(renderer, "compile", (compile) => (root, camera, scene) => {
    const materials = compile(root, camera, scene);
    if (!users.wantOutlines) return materials;
    // A program depends on the kind of target, but not on its size.
    const target = new WebGLRenderTarget(1, 1, { depthBuffer: false });
    withOverrides((override) => {
      root.traverse((object) => {
        const standIns = materialsOf(object).flatMap((material) => draws.standInFor(object, material) ?? []);
        if ("material" in object) override(object, { material: standIns });
      });
      for (const standIn of withRenderTarget(renderer, target, () => compile(root, camera, scene)))
        materials.add(standIn);
    });
    target.dispose();
    return materials;
  });
  return users;
});
