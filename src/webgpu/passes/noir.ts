import { vec4 } from "three/tsl";
import type { Camera, PassNode, Renderer } from "three/webgpu";
import { Node, type NodeBuilder, type NodeFrame, NodeUpdateType, Vector2 } from "three/webgpu";
import { Encoding } from "../../core/Encoding.js";
import type { HostedProperties } from "../../core/look/options.js";
import { hostedOptions } from "../../core/look/options.js";
import { type LookMethods, type Unproxied, unproxied, withLook } from "../../core/look/withLook.js";
import { requireWebGPU, throwInvalid } from "../../core/messages.js";
import type { OptionsOf } from "../../core/options/validators.js";
import { withOverrides } from "../../core/overrides.js";
import { viewingCamera } from "../../core/passes/ViewportTable.js";
import type { Recipe } from "../../core/Recipe.js";
import { outputColorSpaceOf, toneMappingAfter } from "../internals/pipelines.js";
import { isInvertible } from "../nodes/inverseToneMapping.js";
import { followRecipe } from "./followRecipe.js";
import { NodePass } from "./NodePass.js";

/** A `vec4` node on which each pass option is a live property. */
export type NoirNode = Node<"vec4"> & HostedProperties & LookMethods<OptionsOf<HostedProperties>>;

const Base = withLook<HostedProperties, new (type: string) => Node>(hostedOptions, Node);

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

class LookNode extends Base {
  static get type(): string {
    return "NoirNode";
  }

  private readonly backend: Unproxied<NodePass>;
  private readonly scenePass: Unproxied<PassNode | undefined>;

  /** three finds a node's inputs among its properties. */
  constructor(readonly inputNode: Node = vec4()) {
    super("vec4");
    this.backend = unproxied(new NodePass(inputNode, this));
    this.scenePass = unproxied(findScenePass(inputNode));

    this.updateBeforeType = NodeUpdateType.RENDER;
  }

  override setup(builder: NodeBuilder): Node {
    return this.backend().colorNode(followRecipe(builder, this));
  }

  override updateBefore({ renderer }: NodeFrame): undefined {
    if (!renderer) return;
    const { width, height } = renderer.getRenderTarget() ?? renderer.getDrawingBufferSize(size);
    this.backend().encoding = this.encodingOn(renderer);
    this.backend().source = this.backend().encoding.recipe;
    const scenePass = this.scenePass();
    const camera = this.sceneCamera();
    const layers = scenePass?.getLayers();
    withOverrides((override) => {
      // The outlines are those of the layers that the pass has rendered.
      if (camera && layers) override(camera.layers, { mask: layers.mask });
      const samples = scenePass?.renderTarget.samples ?? 0;
      const hasStencil = scenePass?.renderTarget.stencilBuffer ?? renderer.stencil;
      this.backend().update(
        renderer,
        { width, height },
        { scene: this.scene ?? scenePass?.scene ?? null, camera, samples, hasStencil },
      );
    });
  }

  /** Called before each draw, to select the shader. */
  recipeOn(renderer: Renderer): Recipe {
    const { recipe } = this.encodingOn(renderer);
    return this.backend().recipeFor(viewingCamera(renderer, this.sceneCamera())).with(recipe);
  }

  /** As a pipeline's last node, the look acts on the tone-mapped colour, so that its paper is white. */
  private encodingOn(renderer: Renderer): Encoding {
    const mapping = toneMappingAfter(this, renderer);
    return Encoding.working(
      outputColorSpaceOf(renderer),
      mapping && isInvertible(mapping) ? mapping : undefined,
    );
  }

  private sceneCamera(): Camera | null {
    return this.camera ?? this.scenePass()?.camera ?? null;
  }
}

/**
 * The full-scene pass as a node for a `RenderPipeline`: linear and premultiplied, in and out.
 * @example
 * const pipeline = new RenderPipeline(renderer, noir(pass(scene, camera), presets.noir));
 */
export function noir(node: Node, options?: OptionsOf<HostedProperties>): NoirNode {
  requireWebGPU(node, "noir", "NoirRenderer");
  if (!Object(node).isNode) throwInvalid("the input of noir", node, "a node, such as pass(scene, camera)");
  return new LookNode(node).setValues(options) as Node as NoirNode;
}
