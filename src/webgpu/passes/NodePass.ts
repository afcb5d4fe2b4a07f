import { Fn } from "three/tsl";
import {
  type Camera,
  type Node,
  type Renderer,
  type RenderTarget,
  type Texture,
  Vector4,
} from "three/webgpu";
import type { NoirProperties } from "../../core/look/options.js";
import { eyeOf } from "../../core/passes/edges.js";
import { needs, PassState } from "../../core/passes/PassState.js";
import { viewingCamera } from "../../core/passes/ViewportTable.js";
import type { Recipe } from "../../core/Recipe.js";
import type { Vec4 } from "../nodes/uniforms.js";
import { depthFormatOf } from "../rendererState.js";
import { NodeBlur } from "./NodeBlur.js";
import { NodeSampler } from "./NodeSampler.js";
import { passColor } from "./passColor.js";

/** The part that the two TSL passes share: the uniforms, and the helper draws that fill their textures. */
export class NodePass<Options extends NoirProperties = NoirProperties> extends PassState<Options> {
  private readonly sampler: NodeSampler;
  private readonly blur: NodeBlur;
  /** The depth for outlines. */
  depth: Texture | null = null;

  constructor(
    private readonly input: Node,
    options: Options,
  ) {
    super(options);
    this.sampler = new NodeSampler(input, this);
    this.blur = new NodeBlur(input, this);
  }

  /** `readOriginal` returns the unconverted frame, for a fade with `keepObjects`. */
  colorNode(recipe: Recipe, readOriginal?: () => Texture): Vec4 {
    return Fn(() =>
      passColor(this.input, this, recipe, this.blur.blurred.texture, this.depth, readOriginal),
    )();
  }

  /** Updates the uniforms and the helper textures. `buffer` gives the input's size, and the scene's area if it is a target. */
  update(
    renderer: Renderer,
    buffer: Partial<RenderTarget> & Pick<RenderTarget, "width" | "height">,
    camera: Camera | null,
  ): void {
    const [width, height] = [buffer.width, buffer.height].map((side) => Math.max(1, Math.floor(side)));
    const whole = new Vector4(0, 0, width, height);
    // WebGPURenderer measures a viewport from the top.
    const convertViewport = (viewport: Vector4): Vector4 =>
      viewport.floor().setY(height - viewport.y - viewport.height);
    const viewport = buffer.viewport ? convertViewport(buffer.viewport.clone()) : whole;
    const scissor = buffer.scissor && buffer.scissorTest ? convertViewport(buffer.scissor.clone()) : whole;
    this.updateUniforms(
      { width, height, camera: viewingCamera(renderer, camera), viewport, scissor, convertViewport },
      { read: () => this.sampler.read(renderer) },
    );
    if (needs(this.recipe, "depth"))
      this.updateEdges(camera, this.depth ? depthFormatOf(renderer, eyeOf(camera)) : undefined);
    if (this.drawsBlur) this.blur.render(renderer, width, height);
  }

  override dispose(): void {
    super.dispose();
    this.sampler.dispose();
    this.blur.dispose();
  }
}
