import { Fn } from "three/tsl";
import {
  type Camera,
  type Node,
  type PassNode,
  type Renderer,
  type RenderTarget,
  Vector2,
  Vector4,
} from "three/webgpu";
import { Encoding } from "../../core/Encoding.js";
import type { NoirProperties } from "../../core/look/options.js";
import { PassState } from "../../core/passes/PassState.js";
import type { Recipe } from "../../core/Recipe.js";
import { shownColorSpace } from "../internals/pipelines.js";
import type { Vec4 } from "../nodes/uniforms.js";
import { NodeBlur } from "./NodeBlur.js";
import { NodeSampler } from "./NodeSampler.js";
import { passColor } from "./passColor.js";

const size = new Vector2();

/** The first scene pass that a node is made from. */
function findScenePass(input: Node): PassNode | undefined {
  let found: PassNode | undefined;
  input.traverse((node) => {
    const pass = (node as Node & { passNode?: PassNode }).passNode ?? (node as PassNode);
    if (pass.isPassNode) found ??= pass;
  });
  return found;
}

/** The working state of a pass on a node: its uniforms, and the small draws that feed them. */
export class NodePass {
  readonly state: PassState;
  /** Set by a host that has drawn the scene itself. */
  drawn: { camera: Camera; target: RenderTarget } | undefined;
  private readonly sampler: NodeSampler;
  private readonly blur: NodeBlur;
  private readonly scenePass: PassNode | undefined;

  constructor(
    private readonly input: Node,
    private readonly options: NoirProperties & { camera?: Camera | null },
  ) {
    this.state = new PassState(options);
    this.sampler = new NodeSampler(input, this.state);
    this.blur = new NodeBlur(input, this.state);
    this.scenePass = findScenePass(input);
  }

  recipeFor(renderer: Renderer): Recipe {
    this.state.encoding = Encoding.working(shownColorSpace(renderer));
    return this.state.recipeFor(this.cameraOf(renderer)).with(this.state.encoding.recipe);
  }

  colorNode(recipe: Recipe): Vec4 {
    return Fn(() => passColor(this.input, this.state, recipe, this.blur.cells.texture))();
  }

  update(renderer: Renderer): void {
    this.state.encoding = Encoding.working(shownColorSpace(renderer));
    const target = this.drawn?.target;
    const buffer = target ?? renderer.getRenderTarget() ?? renderer.getDrawingBufferSize(size);
    const [width, height] = [Math.max(1, buffer.width), Math.max(1, buffer.height)];
    const whole = new Vector4(0, 0, width, height);
    // WebGPURenderer measures a viewport from the top.
    const convertViewport = (viewport: Vector4) => viewport.setY(height - viewport.y - viewport.height);
    const viewport = target ? convertViewport(target.viewport.clone()) : whole;
    const scissor = target?.scissorTest ? convertViewport(target.scissor.clone()) : whole;
    this.state.update(
      { width, height, camera: this.cameraOf(renderer), viewport, scissor, convertViewport },
      { read: () => this.sampler.read(renderer) },
    );
    if (this.state.drawsBlur) this.blur.render(renderer, width, height);
  }

  dispose(): void {
    for (const part of [this.state, this.sampler, this.blur]) part.dispose();
  }

  private cameraOf({ xr }: Renderer): Camera | null {
    return xr.isPresenting
      ? xr.getCamera()
      : (this.drawn?.camera ?? this.options.camera ?? this.scenePass?.camera ?? null);
  }
}
