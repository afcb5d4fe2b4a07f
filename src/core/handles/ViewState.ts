import { type Camera, Matrix4, Vector3, type Vector4 } from "three";
import { Encoding } from "../Encoding.js";
import { Frame } from "../look/Frame.js";
import { StepTextures } from "../look/StepTextures.js";
import type { GBufferRender } from "../outlines/gBufferRender.js";
import { emptyRecipe } from "../Recipe.js";
import { UniformLayout } from "../UniformLayout.js";

export const viewLayout = new UniformLayout({
  /** `toFrame` and `frameSize` are those of the `Frame`. */
  toFrame: [0, 0, 0, 0] as [number, number, number, number],
  frameSize: [1, 1] as [number, number],
  /** The largest value that the target can show. */
  maxValue: 1,
  /** 1 if the target stores linear light. */
  isLinear: 0,
  /** 1 if each material must apply the tone mapping of the target's encoding. Only the TSL shaders read it. */
  mapsTones: 0,
});

let lastId = 0;
const toDevice = new Matrix4();

/** The values shared by all draws of one camera to one target. Each renderer has a subclass that computes them. */
export class ViewState {
  /** A number that changes whenever a new view begins, and is never reused. */
  id = 0;
  readonly frame = new Frame();
  maxValue = 1;
  encoding = Encoding.display;
  /** The parts that a shader needs for this view's target, in addition to those of its handles. */
  recipe = emptyRecipe;
  /** Transforms `vec4(gl_FragCoord.xyz, 1) / gl_FragCoord.w` to the pixel's world position relative to `eye`. */
  readonly unprojection = new Matrix4();
  readonly eye = new Vector3();
  /** The id of the handle that leaves this render in colour, or 0. InnerRenders.ts explains why. */
  skippedHandleId = 0;
  /** Whether the inner renders of mirrors and glass are already converted. */
  showsConverted = true;
  /** Whether the frame is tone mapped in its materials. src/webgpu/internals/earlyToneMapping.ts explains why. */
  mapsTones = false;
  /** In a render for outlines, what that render draws. */
  outlineSubject: GBufferRender["subject"] | undefined;
  readonly textures = new StepTextures();
  readonly uniforms = viewLayout.pack({});

  /** Packs the uniforms and starts a new view. Call it after setting the other fields. */
  protected commit(): void {
    const { frame, maxValue } = this;
    const { isLinear, recipe } = this.encoding;
    this.recipe = maxValue > 1 && !isLinear ? recipe.with("hdr") : recipe;
    this.id = ++lastId;
    viewLayout.pack(
      {
        toFrame: frame.toFrame.toArray(),
        frameSize: frame.size.toArray(),
        maxValue,
        isLinear: Number(isLinear),
        mapsTones: Number(this.mapsTones),
      },
      this.uniforms,
    );
  }

  /**
   * Computes `unprojection` and `eye`. Unprojecting the fragment coordinate needs no varying, and works with any vertex
   * shader. The last two parameters are the NDC depths at a `gl_FragCoord.z` of 0 and of 1.
   */
  protected setUnprojection(
    camera: Camera,
    viewport: Vector4,
    depthAtZero: number,
    depthAtOne: number,
  ): void {
    const { unprojection, eye } = this;
    const { elements } = unprojection.copy(camera.projectionMatrix);
    // For a perspective camera, w is the exact view depth while z has little precision. An orthographic camera has only
    // z.
    const isPerspective = elements[11] !== 0;
    for (let column = 0; column < 16; column += 4) {
      if (isPerspective) elements[column + 2] = elements[column + 3];
      elements[column + 3] = column === 12 ? 1 : 0;
    }
    // three renders with `matrixWorldInverse`, which, unlike `matrixWorld`, leaves out the camera's scale.
    unprojection.multiply(camera.matrixWorldInverse).invert();
    eye.setFromMatrixPosition(isPerspective ? unprojection : camera.matrixWorld);
    unprojection.setPosition(elements[12] - eye.x, elements[13] - eye.y, elements[14] - eye.z);

    const { x, y, width, height } = viewport;
    toDevice.makeScale(2 / width, 2 / height, isPerspective ? 0 : depthAtOne - depthAtZero);
    toDevice.setPosition(-1 - (2 * x) / width, -1 - (2 * y) / height, isPerspective ? 1 : depthAtZero);
    unprojection.multiply(toDevice);
  }
}
