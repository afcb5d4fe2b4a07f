import { type Camera, Matrix4, Vector3, type Vector4 } from "three";
import { Encoding } from "../Encoding.js";
import { Frame } from "../look/Frame.js";
import { StepTextures } from "../look/StepTextures.js";
import { emptyRecipe } from "../Recipe.js";
import { UniformLayout } from "../UniformLayout.js";

export const viewLayout = new UniformLayout({
  /** As in `Frame`. */
  toFrame: [0, 0, 0, 0] as [number, number, number, number],
  frameSize: [1, 1] as [number, number],
  /** The largest value that the target can show. */
  maxValue: 1,
  /** As in `Encoding`. */
  isLinear: 0,
});

let lastId = 0;
const toDevice = new Matrix4();

/** What one camera's draws to one target have in common. Each renderer fills it in. */
export class ViewState {
  /** Differs from that of every other view, past or present. */
  id = 0;
  readonly frame = new Frame();
  maxValue = 1;
  encoding = Encoding.display;
  /** What a shader must hold to draw here, beside its handle's parts. */
  recipe = emptyRecipe;
  /** Takes a pixel's `(gl_FragCoord.xyz, 1)`, over its `gl_FragCoord.w`, to its offset from `eye` in the world. */
  readonly unprojection = new Matrix4();
  readonly eye = new Vector3();
  /** The id of the handle that leaves this picture in colour, as InnerRenders.ts explains, or 0. */
  deferredId = 0;
  /** Whether the pictures that mirrors and glass drew for themselves are converted. */
  showsConverted = true;
  readonly textures = new StepTextures();
  readonly uniforms = viewLayout.pack({});

  /** Call it once all else is set. */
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
      },
      this.uniforms,
    );
  }

  /**
   * Works back from where a pixel is drawn, which needs no varying and no knowledge of the vertex shader.
   * The projection gives a depth of `depthAtZero` where `gl_FragCoord.z` is 0, and of `depthAtOne` where it is 1.
   */
  protected setUnprojection(
    camera: Camera,
    viewport: Vector4,
    depthAtZero: number,
    depthAtOne: number,
  ): void {
    const { unprojection, eye } = this;
    const { elements } = unprojection.copy(camera.projectionMatrix);
    // A perspective camera's w is the exact view depth, where its z has few digits left. An orthographic one has z alone.
    const isPerspective = elements[11] !== 0;
    for (let column = 0; column < 16; column += 4) {
      if (isPerspective) elements[column + 2] = elements[column + 3];
      elements[column + 3] = column === 12 ? 1 : 0;
    }
    // three draws by this inverse, which leaves out a camera's scale.
    unprojection.multiply(camera.matrixWorldInverse).invert();
    eye.setFromMatrixPosition(isPerspective ? unprojection : camera.matrixWorld);
    unprojection.setPosition(elements[12] - eye.x, elements[13] - eye.y, elements[14] - eye.z);

    const { x, y, width, height } = viewport;
    toDevice.makeScale(2 / width, 2 / height, isPerspective ? 0 : depthAtOne - depthAtZero);
    toDevice.setPosition(-1 - (2 * x) / width, -1 - (2 * y) / height, isPerspective ? 1 : depthAtZero);
    unprojection.multiply(toDevice);
  }
}
