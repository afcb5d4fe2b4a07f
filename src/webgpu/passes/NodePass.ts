import { Fn, screenUV, texture, vec4 } from "three/tsl";
import type { Node, Renderer, RenderTarget, Texture, TextureNode } from "three/webgpu";
import { Vector4 } from "three/webgpu";
import type { NoirProperties } from "../../core/look/options.js";
import { OutlinePart } from "../../core/outlines/OutlinePart.js";
import type { PassPart } from "../../core/passes/PassPart.js";
import { PassState } from "../../core/passes/PassState.js";
import type { SceneSource } from "../../core/passes/ViewportTable.js";
import { viewingCamera } from "../../core/passes/ViewportTable.js";
import type { Recipe } from "../../core/Recipe.js";
import type { Vec4 } from "../nodes/uniforms.js";
import { nodeOutlines } from "../outlines/NodeOutlines.js";
import { textureNodeOf } from "./input.js";
import { NodeAdaptiveFormula } from "./NodeAdaptiveFormula.js";
import { NodeBlur } from "./NodeBlur.js";
import { passColor } from "./passColor.js";
import { QuadDraw } from "./QuadDraw.js";

/** The part that the two TSL passes share: the uniforms, and the helper draws that fill their textures. */
export class NodePass<Options extends NoirProperties = NoirProperties> extends PassState<Renderer, Options> {
  readonly blur: NodeBlur;
  protected readonly adaptive: NodeAdaptiveFormula;
  protected readonly parts: PassPart<Renderer>[];
  private readonly frame: TextureNode;
  /** An input that is not a plain texture is drawn into one, when other pixels of it must be read. */
  private readonly copy: QuadDraw | undefined;
  readonly outlines = new OutlinePart(nodeOutlines, this);

  constructor(
    private readonly input: Node,
    options: Options,
  ) {
    super(options);
    const frame = textureNodeOf(input);
    if (frame && (!frame.uvNode || frame.uvNode === screenUV)) {
      this.frame = frame;
    } else {
      this.copy = new QuadDraw(() => vec4(input as Vec4));
      this.frame = texture(this.copy.target.texture);
    }
    this.adaptive = new NodeAdaptiveFormula(input, this);
    this.blur = new NodeBlur(this.frame, this);
    this.parts = [this.adaptive, this.blur, this.outlines];
  }

  colorNode(recipe: Recipe, readOriginal?: () => Texture): Vec4 {
    return Fn(() =>
      passColor(this.input, this, recipe, {
        frame: this.frame,
        blur: this.blur,
        outlines: this.outlines,
        readOriginal,
      }),
    )();
  }

  /** Updates the uniforms and the helper textures. `buffer` gives the input's size, and the scene's area if it is a target. */
  update(
    renderer: Renderer,
    buffer: Partial<RenderTarget> & Pick<RenderTarget, "width" | "height">,
    rendered: SceneSource,
  ): void {
    const [width, height] = [buffer.width, buffer.height].map((side) => Math.max(1, Math.floor(side)));
    const whole = new Vector4(0, 0, width, height);
    // WebGPURenderer measures a viewport from the top.
    const convertViewport = (viewport: Vector4): Vector4 =>
      viewport.floor().setY(height - viewport.y - viewport.height);
    const viewport = buffer.viewport ? convertViewport(buffer.viewport.clone()) : whole;
    const scissor = buffer.scissor && buffer.scissorTest ? convertViewport(buffer.scissor.clone()) : whole;
    const camera = viewingCamera(renderer, rendered.camera);
    const input = { ...rendered, camera, width, height, viewport, scissor, convertViewport };
    const frame = this.beginFrame(renderer, input);
    if (this.readsNeighbors(frame)) this.copy?.render(renderer, width, height);
    this.drawParts(frame);
  }

  override dispose(): void {
    super.dispose();
    this.copy?.dispose();
  }
}
