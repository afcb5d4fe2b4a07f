import { Fn } from "three/tsl";
import { Node, type NodeFrame, NodeUpdateType } from "three/webgpu";
import type { CameraOption, CameraProperty, NoirOptions, NoirProperties } from "../../core/look/options.js";
import { cameraOption, passOptions } from "../../core/look/optionTable.js";
import { needsWebGPU, throwInvalid } from "../../core/messages.js";
import { assignOptions, withOptions } from "../../core/options/withOptions.js";
import { type Unproxied, unproxied } from "../../core/unproxied.js";
import { NodePass } from "./NodePass.js";
import { passColor } from "./passColor.js";

interface NoirNodeMembers extends NoirProperties, CameraProperty {
  /** Sets several options: all of them or, if one is bad, none. */
  setValues(options?: NoirOptions & CameraOption): this;
}

/** A `vec4` node on which each pass option is a live property. */
export type NoirNode = Node<"vec4"> & NoirNodeMembers;

const table = /* @__PURE__ */ passOptions({ camera: cameraOption });
const Base = /* @__PURE__ */ withOptions<NoirProperties & CameraProperty, new (type: string) => Node>(
  table,
  Node,
);

class LookNode extends Base implements NoirNodeMembers {
  static get type(): string {
    return "NoirNode";
  }

  private readonly pass: Unproxied<NodePass>;

  constructor(private readonly inputNode: Node) {
    super("vec4");
    this.pass = unproxied(new NodePass(inputNode, this));
    this.updateBeforeType = NodeUpdateType.RENDER;
  }

  setValues(options?: NoirOptions & CameraOption): this {
    assignOptions(this, table, options);
    return this;
  }

  override setup(): Node {
    const { state, textures } = this.pass();
    return Fn(() => passColor(this.inputNode, state, textures))();
  }

  override updateBefore({ renderer }: NodeFrame): undefined {
    if (renderer) this.pass().update(renderer, this.camera);
  }

  override dispose(): void {
    this.pass().dispose();
    super.dispose();
  }

  protected onOptionSet(): void {
    this.pass().state.look.needsUpdate = true;
  }
}

/**
 * The full-scene pass as a node for a `RenderPipeline`: linear and premultiplied, in and out.
 * @example
 * const pipeline = new RenderPipeline(renderer, noir(pass(scene, camera), presets.noir));
 */
export function noir(node: Node, options?: NoirOptions & CameraOption): NoirNode {
  if (Object(node).isWebGLRenderer) throw new TypeError(`three-noir: ${needsWebGPU("noir", "NoirRenderer")}`);
  if (!Object(node).isNode) throwInvalid("the input of noir", node, "a node, such as pass(scene, camera)");
  return new LookNode(node).setValues(options) as Node as NoirNode;
}
