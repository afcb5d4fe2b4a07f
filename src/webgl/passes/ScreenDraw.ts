import {
  BufferAttribute,
  BufferGeometry,
  CustomBlending,
  GLSL3,
  type IUniform,
  Mesh,
  NoBlending,
  NoToneMapping,
  OneFactor,
  OrthographicCamera,
  RawShaderMaterial,
  type Texture,
  Vector4,
  type WebGLRenderer,
} from "three";
import { drawCeiling, drawsLinear, holdsFloats } from "../internals/destination.js";
import { screenShader } from "../shaders.js";

/** One draw of shaders/screen.frag over the current viewport. */
export class ScreenDraw {
  /** Scale and offset from the source's UV to the frame's -1 to 1. The frame is the whole source at first. */
  readonly frame = new Vector4(2, 2, -1, -1);
  /** Lays the result over what the destination holds, rather than replacing it. */
  overlays = false;
  /** Whether a linear destination gets linear values. Otherwise they are written encoded. */
  mayDecode = true;

  readonly #material: RawShaderMaterial;
  readonly #mesh: Mesh;
  readonly #camera = new OrthographicCamera();

  /** Without the uniforms of a look, it draws the adaptive formula's sample. */
  constructor(lookUniforms?: Record<string, IUniform>) {
    this.#material = new RawShaderMaterial({
      ...screenShader(),
      name: "three-noir",
      glslVersion: GLSL3,
      defines: { SAMPLE: !lookUniforms },
      uniforms: {
        ...lookUniforms,
        noirSource: { value: null },
        noirCeiling: { value: 1 },
        noirFrame: { value: this.frame },
      },
      blendSrc: OneFactor,
      depthTest: false,
      depthWrite: false,
    });
    // One triangle that overhangs the viewport has no seam to shade twice.
    const corners = new BufferAttribute(new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0]), 3);
    this.#mesh = new Mesh(new BufferGeometry().setAttribute("position", corners), this.#material);
    this.#mesh.frustumCulled = false;
    // Only now is the destination known: with `setEffects`, three redirects a draw to the canvas.
    this.#mesh.onBeforeRender = (renderer) => {
      this.#define("LINEAR_DESTINATION", this.mayDecode && drawsLinear(renderer));
      this.#material.uniforms.noirCeiling.value = drawCeiling(renderer);
    };
  }

  draw(renderer: WebGLRenderer, source: Texture, sourceIsLinear: boolean): void {
    this.#material.uniforms.noirSource.value = source;
    this.#material.blending = this.overlays ? CustomBlending : NoBlending;
    this.#define("LINEAR_SOURCE", sourceIsLinear);
    this.#define("FLOAT_SOURCE", holdsFloats(source));

    const { xr, info, toneMapping, autoClear } = renderer;
    const { enabled } = xr;
    const { autoReset } = info;
    // Every pixel is written, and even a clear of depth alone costs more than the draw. The source is
    // tone mapped or not as it should be, and the scene's counts stay.
    renderer.autoClear = xr.enabled = info.autoReset = false;
    renderer.toneMapping = NoToneMapping;
    try {
      renderer.render(this.#mesh, this.#camera);
    } finally {
      renderer.autoClear = autoClear;
      renderer.toneMapping = toneMapping;
      xr.enabled = enabled;
      info.autoReset = autoReset;
    }
  }

  dispose(): void {
    this.#material.dispose();
    this.#mesh.geometry.dispose();
  }

  #define(name: string, value: boolean): void {
    if (this.#material.defines[name] === Number(value)) return;
    this.#material.defines[name] = Number(value);
    this.#material.needsUpdate = true;
  }
}
