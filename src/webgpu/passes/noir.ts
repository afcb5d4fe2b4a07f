import { vec4 } from "three/tsl";
import { Node, type NodeBuilder, type NodeFrame, NodeUpdateType } from "three/webgpu";
import {
  type CameraProperty,
  cameraOption,
  type NoirProperties,
  passOptions,
} from "../../core/look/options.js";
import { type LookMethods, type Unproxied, unproxied, withLook } from "../../core/look/withLook.js";
import { requireWebGPU, throwInvalid } from "../../core/messages.js";
import type { OptionsOf } from "../../core/options/validators.js";
import { followRecipe } from "./followRecipe.js";
import { NodePass } from "./NodePass.js";

type Properties = NoirProperties & CameraProperty;

/** A `vec4` node on which each pass option is a live property. */
export type NoirNode = Node<"vec4"> & Properties & LookMethods<OptionsOf<Properties>>;

const Base = withLook<Properties, new (type: string) => Node>({ ...passOptions, camera: cameraOption }, Node);

class LookNode extends Base {
  static get type(): string {
    return "NoirNode";
  }

  private readonly backend: Unproxied<NodePass>;

  /** three finds a node's inputs among its properties. */
  constructor(readonly inputNode: Node = vec4()) {
    super("vec4");
    this.backend = unproxied(new NodePass(inputNode, this));
    this.updateBeforeType = NodeUpdateType.RENDER;
  }

  override setup(builder: NodeBuilder): Node {
    return this.backend().colorNode(followRecipe(builder, this.backend()));
  }

  override updateBefore({ renderer }: NodeFrame): undefined {
    if (renderer) this.backend().update(renderer);
  }
}

/**
 * The full-scene pass as a node for a `RenderPipeline`: linear and premultiplied, in and out.
 * @example
 * const pipeline = new RenderPipeline(renderer, noir(pass(scene, camera), presets.noir));
 */
export function noir(node: Node, options?: OptionsOf<Properties>): NoirNode {
  requireWebGPU(node, "noir", "NoirRenderer");
  if (!Object(node).isNode) throwInvalid("the input of noir", node, "a node, such as pass(scene, camera)");
  return new LookNode(node).setValues(options) as Node as NoirNode;
}
