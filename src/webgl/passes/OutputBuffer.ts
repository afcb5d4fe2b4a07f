import {
  type BufferGeometry,
  type Camera,
  Mesh,
  NoToneMapping,
  type Object3D,
  OrthographicCamera,
  Scene,
  ShaderMaterial,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import fragmentShader from "../../../shaders/toneMap.frag?raw";
import vertexShader from "../../../shaders/toneMap.vert?raw";
import { createFullScreenTriangle } from "../../core/fullScreenTriangle.js";
import { renderAsIf } from "../internals/destination.js";
import { currentSize, withRenderTarget } from "../rendererState.js";

/**
 * Does for a still what a renderer's own output buffer does for the canvas: the scene is blended in linear light, and then
 * tone mapped as a whole, including its background. three's own buffer has the canvas's size, and serves only the canvas.
 */
export class OutputBuffer {
  private readonly target: WebGLRenderTarget;
  private readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;

  private constructor(
    private readonly renderer: WebGLRenderer,
    { texture, samples, stencilBuffer }: WebGLRenderTarget,
  ) {
    this.target = new WebGLRenderTarget(1, 1, { type: texture.type, samples, stencilBuffer });
    const uniforms = { frame: { value: this.target.texture } };
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms,
      depthTest: false,
      depthWrite: false,
    });
    this.mesh = Object.assign(new Mesh(createFullScreenTriangle(), material), { frustumCulled: false });
  }

  /** Returns a buffer like the renderer's own, if that tone maps the canvas. `scratch` is overwritten. */
  static like(renderer: WebGLRenderer, scratch: WebGLRenderTarget): OutputBuffer | undefined {
    if (renderer.toneMapping === NoToneMapping) return undefined;
    // three reveals its buffer only by binding it for a render to the canvas.
    let own: WebGLRenderTarget | null = null;
    const probe = new Scene();
    probe.onBeforeRender = () => {
      own = renderer.getRenderTarget();
    };
    withRenderTarget(renderer, scratch, () =>
      renderAsIf(renderer, [null, scratch], () => renderer.render(probe, new OrthographicCamera())),
    );
    return own ? new OutputBuffer(renderer, own) : undefined;
  }

  /** Renders a scene to the bound target, which must imitate the canvas. */
  render(scene: Object3D, camera: Camera): void {
    const { renderer, target } = this;
    const { width, height } = currentSize(renderer);
    target.setSize(width, height);
    withRenderTarget(renderer, target, () => renderer.render(scene, camera));
    renderer.render(this.mesh, camera);
  }

  dispose(): void {
    for (const owned of [this.target, this.mesh.geometry, this.mesh.material]) owned.dispose();
  }
}
