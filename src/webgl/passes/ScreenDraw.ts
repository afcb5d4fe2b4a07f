import {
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
  type WebGLRenderer,
} from "three";
import screen from "../../../shaders/screen.glsl?raw";
import vertexShader from "../../../shaders/screen.vert?raw";
import { createFullScreenTriangle } from "../../core/fullScreenTriangle.js";
import { lines } from "../glsl.js";
import { drawsLinear } from "../internals/destination.js";
import { drawMaxValue, holdsFloats, isPremultiplied } from "../rendererState.js";
import { passLibrary } from "./passLibrary.js";

/** One draw of a fragment stage over the current viewport. */
export class ScreenDraw {
  /** Lays the result, which is premultiplied, over what the destination holds, rather than replacing it. */
  overlays = false;
  /** Whether a linear destination gets linear values. Otherwise they are written as sRGB. */
  mayWriteLinear = true;

  private readonly material: RawShaderMaterial;
  private readonly mesh: Mesh;
  private readonly camera = new OrthographicCamera();
  private wasDrawn = false;

  constructor(stage: string, uniforms: Record<string, IUniform>) {
    this.material = new RawShaderMaterial({
      name: "three-noir",
      glslVersion: GLSL3,
      vertexShader,
      fragmentShader: lines(
        "precision highp int;",
        "precision highp sampler2D;",
        passLibrary(),
        screen,
        stage,
      ),
      uniforms: { ...uniforms, noirSource: { value: null }, noirMaxValue: { value: 1 } },
      blendSrc: OneFactor,
      depthTest: false,
      depthWrite: false,
    });
    this.mesh = new Mesh(createFullScreenTriangle(), this.material);
    this.mesh.frustumCulled = false;
    // Only now is the destination known: with `setEffects`, three redirects a draw to the canvas.
    this.mesh.onBeforeRender = (renderer) => {
      this.wasDrawn = true;
      this.define("LINEAR_DESTINATION", this.mayWriteLinear && drawsLinear(renderer));
      this.material.uniforms.noirMaxValue.value = drawMaxValue(renderer);
    };
  }

  /** Links the program for a later draw into a linear target. */
  compile(renderer: WebGLRenderer, source: Texture, sourceIsLinear: boolean): void {
    this.defineSource(renderer, source, sourceIsLinear);
    this.define("LINEAR_DESTINATION", true);
    renderer.compile(this.mesh, this.camera);
  }

  /** Returns whether three made the draw. */
  draw(renderer: WebGLRenderer, source: Texture, sourceIsLinear: boolean): boolean {
    this.material.uniforms.noirSource.value = source;
    this.material.blending = this.overlays ? CustomBlending : NoBlending;
    this.defineSource(renderer, source, sourceIsLinear);

    const { xr, info, toneMapping, autoClear } = renderer;
    const { enabled } = xr;
    const { autoReset } = info;
    // Every pixel is written, and even a clear of depth alone costs more than the draw. The source is
    // tone mapped or not as it should be, and the scene's counts stay.
    renderer.autoClear = xr.enabled = info.autoReset = this.wasDrawn = false;
    renderer.toneMapping = NoToneMapping;
    try {
      renderer.render(this.mesh, this.camera);
    } finally {
      renderer.autoClear = autoClear;
      renderer.toneMapping = toneMapping;
      xr.enabled = enabled;
      info.autoReset = autoReset;
    }
    return this.wasDrawn;
  }

  dispose(): void {
    this.material.dispose();
    this.mesh.geometry.dispose();
  }

  private defineSource(renderer: WebGLRenderer, source: Texture, isLinear: boolean): void {
    this.define("PREMULTIPLIED", isPremultiplied(renderer));
    this.define("LINEAR_SOURCE", isLinear);
    this.define("FLOAT_SOURCE", holdsFloats(source));
  }

  private define(name: string, value: boolean): void {
    if (this.material.defines[name] === Number(value)) return;
    this.material.defines[name] = Number(value);
    this.material.needsUpdate = true;
  }
}
