import {
  HalfFloatType,
  type IUniform,
  type Texture,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import blurStage from "../../../shaders/blur.frag?raw";
import reduceStage from "../../../shaders/reduce.frag?raw";
import { withRenderTarget } from "../rendererState.js";
import { ScreenDraw } from "./ScreenDraw.js";

const createTarget = (): WebGLRenderTarget =>
  new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });

/** Makes the small, blurred copy of a frame that glow and structure read, in three draws. */
export class WebGLBlur {
  private readonly cells = createTarget();
  private readonly halfway = createTarget();
  private readonly direction = new Vector2();
  private readonly reduce: ScreenDraw;
  private readonly blur: ScreenDraw;

  constructor(uniforms: Record<string, IUniform>) {
    // The copy cannot be bound as a texture while it is being drawn.
    const { noirBlurred: _, ...shared } = uniforms;
    this.reduce = new ScreenDraw(reduceStage, shared);
    this.blur = new ScreenDraw(blurStage, { ...shared, noirDirection: { value: this.direction } });
  }

  /** Links the programs, and neither draws nor allocates a target. */
  compile(renderer: WebGLRenderer, source: Texture, sourceIsLinear: boolean): void {
    this.reduce.compile(renderer, source, sourceIsLinear);
    this.blur.compile(renderer, this.cells.texture, false);
  }

  render(renderer: WebGLRenderer, source: Texture, sourceIsLinear: boolean, cellCount: Vector2): Texture {
    const { cells, halfway } = this;
    cells.setSize(cellCount.x, cellCount.y);
    halfway.setSize(cellCount.x, cellCount.y);
    withRenderTarget(renderer, cells, () => {
      this.reduce.draw(renderer, source, sourceIsLinear);
      renderer.setRenderTarget(halfway);
      this.direction.set(1, 0);
      this.blur.draw(renderer, cells.texture, false);
      renderer.setRenderTarget(cells);
      this.direction.set(0, 1);
      this.blur.draw(renderer, halfway.texture, false);
    });
    return cells.texture;
  }

  dispose(): void {
    for (const part of [this.cells, this.halfway, this.reduce, this.blur]) part.dispose();
  }
}
