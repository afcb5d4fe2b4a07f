import { Fn, vec4 } from "three/tsl";
import { Node, type NodeFrame, NodeUpdateType, Vector2 } from "three/webgpu";
import { createGrainTexture } from "../core/look/grain.js";
import { Look } from "../core/look/Look.js";
import { type NoirOptions, type NoirProperties, passOptions } from "../core/look/options.js";
import { needsWebGPU, refuse } from "../core/messages.js";
import { assignOptions, withOptions } from "../core/options/withOptions.js";
import { coverageOf } from "./grey.js";
import { lookUniforms, printLook, readInput } from "./look.js";
import { NodeSampler } from "./NodeSampler.js";

/** A `vec4` node on which each pass option is a live property. */
export type NoirNode = Node<"vec4"> & NoirProperties;

const table = /* @__PURE__ */ passOptions();
const Base = /* @__PURE__ */ withOptions<NoirProperties, new (type: string) => Node>(Node, table);
const size = /* @__PURE__ */ new Vector2();

class LookNode extends Base {
  static get type(): string {
    return "NoirNode";
  }

  private readonly look = new Look(this);
  private readonly grainSheet = createGrainTexture();
  private readonly sampler: NodeSampler;

  constructor(private readonly inputNode: Node) {
    super("vec4");
    this.sampler = new NodeSampler(inputNode);
    this.updateBeforeType = NodeUpdateType.RENDER;
  }

  override setup(): Node {
    return Fn(() => {
      const { color, alpha } = readInput(this.inputNode);
      const print = printLook(color, lookUniforms(this.look.inputs), this.grainSheet);
      return vec4(print.mul(coverageOf(alpha)), alpha);
    })();
  }

  override updateBefore({ renderer }: NodeFrame): undefined {
    if (!renderer) return;
    const { width, height } = renderer.getRenderTarget() ?? renderer.getDrawingBufferSize(size);
    this.sampler.renderer = renderer;
    this.look.update(Math.max(1, width), Math.max(1, height), this.sampler);
  }

  override dispose(): void {
    this.look.dispose();
    this.sampler.dispose();
    this.grainSheet.dispose();
    super.dispose();
  }
}

/** The full-scene pass as a node for a `RenderPipeline`: linear and premultiplied, in and out. */
export function noir(node: Node, options?: NoirOptions): NoirNode {
  if (Object(node).isWebGLRenderer) throw new TypeError(`three-noir: ${needsWebGPU("noir", "NoirRenderer")}`);
  if (!Object(node).isNode) refuse("the input of noir", node, "a node, such as pass(scene, camera)");
  const result = new LookNode(node);
  assignOptions(result, table, options);
  return result as Node as NoirNode;
}
