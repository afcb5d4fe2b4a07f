import {
  type Camera,
  HalfFloatType,
  type IUniform,
  type Mesh,
  type Object3D,
  ShaderMaterial,
  type Texture,
  UnsignedByteType,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { perRenderer } from "../../core/perRenderer.js";
import { canDrawFloats, withRenderTarget } from "../rendererState.js";
import { listen } from "./hooks.js";

// An `EffectPass` merges its effects into one shader, and gives them no reference to itself. It draws one mesh, whose
// material has each effect's uniforms and functions under a prefix: `e0` for the first effect.

/** For each effect that waits for its pass to draw, the function to call before the renderer's next renders. */
const requestsOf = /* @__PURE__ */ perRenderer((renderer: WebGLRenderer) => {
  const requests = new Map<EffectInput, WebGLRenderer["render"]>();
  listen(renderer, "render", (render) => (scene, camera) => {
    for (const request of requests.values()) request(scene, camera);
    render(scene, camera);
  });
  return requests;
});

/** Provides, as a texture, the colour that one effect receives from the earlier effects of its `EffectPass`. */
export class EffectInput {
  private readonly target = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  private readonly material = new ShaderMaterial({ depthTest: false, depthWrite: false });

  /** `ownUniform` is any uniform of that effect. It identifies the effect's prefix. */
  constructor(private readonly ownUniform: IUniform) {}

  /** Calls back with the input just before the pass draws. Call it from the effect's `update`. */
  request(renderer: WebGLRenderer, buffer: WebGLRenderTarget, callback: (input: Texture) => void): void {
    const requests = requestsOf(renderer);
    requests.set(this, (scene, camera) => {
      const uniforms =
        (scene.children[0] as Mesh<never, ShaderMaterial> | undefined)?.material?.uniforms ?? {};
      const prefix = Object.keys(uniforms)
        .find((name) => uniforms[name] === this.ownUniform)
        ?.match(/^e\d+/)?.[0];
      if (!prefix) return;
      requests.delete(this);
      callback(prefix === "e0" ? buffer.texture : this.drawUpTo(prefix, renderer, scene, camera, buffer));
    });
  }

  dispose(): void {
    this.target.dispose();
    this.material.dispose();
  }

  private drawUpTo(
    prefix: string,
    renderer: WebGLRenderer,
    scene: Object3D,
    camera: Camera,
    size: WebGLRenderTarget,
  ): Texture {
    const { material, target } = this;
    const mesh = scene.children[0] as Mesh<never, ShaderMaterial>;
    const merged = mesh.material;
    const { vertexShader, uniforms, defines } = merged;
    const fragmentShader = merged.fragmentShader.replace(
      `${prefix}MainImage(color0`,
      "gl_FragColor = color0; return; $&",
    );
    if (fragmentShader !== material.fragmentShader) {
      Object.assign(material, { vertexShader, fragmentShader, uniforms, defines, needsUpdate: true });
    }
    target.texture.type = canDrawFloats(renderer) ? HalfFloatType : UnsignedByteType;
    target.setSize(size.width, size.height);
    mesh.material = material;
    try {
      withRenderTarget(renderer, target, () => renderer.render(scene, camera));
    } finally {
      mesh.material = merged;
    }
    return target.texture;
  }
}
