import { Fn } from "three/tsl";
import {
  type Camera,
  type Node,
  type PassNode,
  type Renderer,
  type RenderTarget,
  type Texture,
  Vector2,
  Vector4,
} from "three/webgpu";
import { Encoding } from "../../core/Encoding.js";
import type { CameraProperty, NoirProperties } from "../../core/look/options.js";
import { eyeOf } from "../../core/passes/edges.js";
import { needs, PassState } from "../../core/passes/PassState.js";
import type { Recipe } from "../../core/Recipe.js";
import { outputColorSpaceOf } from "../internals/pipelines.js";
import type { Vec4 } from "../nodes/uniforms.js";
import { depthFormatOf } from "../rendererState.js";
import { NodeBlur } from "./NodeBlur.js";
import { NodeSampler } from "./NodeSampler.js";
import { passColor } from "./passColor.js";

const size = new Vector2();

/** Returns the first `pass()` node among a node's inputs. */
function findScenePass(input: Node): PassNode | undefined {
  let found: PassNode | undefined;
  input.traverse((node) => {
    const pass = (node as Node & { passNode?: PassNode }).passNode ?? (node as PassNode);
    if (pass.isPassNode) found ??= pass;
  });
  return found;
}

/** The part that the two TSL passes share: the uniforms, and the helper draws that fill their textures. */
export class NodePass extends PassState<NoirProperties & Partial<CameraProperty>> {
  /** Set by a host that draws the scene itself. */
  camera: Camera | undefined;
  private readonly sampler: NodeSampler;
  private readonly blur: NodeBlur;
  private readonly scenePass: PassNode | undefined;

  constructor(
    private readonly input: Node,
    options: NoirProperties,
    /** For a host that draws the scene itself. */
    private readonly sceneTarget?: RenderTarget,
  ) {
    super(options);
    this.sampler = new NodeSampler(input, this);
    this.blur = new NodeBlur(input, this);
    this.scenePass = findScenePass(input);
  }

  recipeOn(renderer: Renderer): Recipe {
    this.encoding = Encoding.working(outputColorSpaceOf(renderer));
    const recipe = this.recipeFor(this.cameraOf(renderer)).with(this.encoding.recipe);
    if (!needs(recipe, "depth")) return recipe;
    // Multisampled depth is a texture of another type.
    const sampled = this.sceneTarget?.samples ? recipe.with("multisampled") : recipe;
    return renderer.logarithmicDepthBuffer ? sampled.with("logarithmicDepth") : sampled;
  }

  colorNode(recipe: Recipe): Vec4 {
    return Fn(() => passColor(this.input, this, recipe, this.blur.blurred.texture, this.depth))();
  }

  update(renderer: Renderer): void {
    this.encoding = Encoding.working(outputColorSpaceOf(renderer));
    const target = this.sceneTarget;
    const buffer = target ?? renderer.getRenderTarget() ?? renderer.getDrawingBufferSize(size);
    const [width, height] = [Math.max(1, buffer.width), Math.max(1, buffer.height)];
    const whole = new Vector4(0, 0, width, height);
    // WebGPURenderer measures a viewport from the top.
    const convertViewport = (viewport: Vector4) => viewport.setY(height - viewport.y - viewport.height);
    const viewport = target ? convertViewport(target.viewport.clone()) : whole;
    const scissor = target?.scissorTest ? convertViewport(target.scissor.clone()) : whole;
    this.updateUniforms(
      { width, height, camera: this.cameraOf(renderer), viewport, scissor, convertViewport },
      { read: () => this.sampler.read(renderer) },
    );
    const camera = this.cameraOf(renderer);
    if (needs(this.recipe, "depth"))
      this.updateEdges(camera, this.depth ? depthFormatOf(renderer, eyeOf(camera)) : undefined);
    if (this.drawsBlur) this.blur.render(renderer, width, height);
  }

  override dispose(): void {
    super.dispose();
    this.sampler.dispose();
    this.blur.dispose();
  }

  private get depth(): Texture | null | undefined {
    return (this.sceneTarget ?? this.scenePass?.renderTarget)?.depthTexture;
  }

  private cameraOf({ xr }: Renderer): Camera | null {
    return xr.isPresenting
      ? xr.getCamera()
      : (this.camera ?? this.options.camera ?? this.scenePass?.camera ?? null);
  }
}
