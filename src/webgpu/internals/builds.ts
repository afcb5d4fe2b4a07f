import { mrt, outputStruct } from "three/tsl";
import type { Material, Node, NodeBuilder, Object3D, Renderer, Scene } from "three/webgpu";
import type { Vec4 } from "../nodes/uniforms.js";

// A handle changes the shaders that a renderer builds for its objects, and never their materials.

export interface BuildListener {
  /** Called before each draw. Objects for which it gives different numbers never share a shader. 0 is three's own. */
  variantOf(object: Object3D, material: Material, scene: Scene): number;
  /** What the final colour of a build passes through, if anything. `clip` is its vertex position. */
  finisherOf(builder: NodeBuilder): ((color: Vec4, clip: Vec4) => Vec4) | undefined;
}

interface Internals {
  _objects: { get(object: Object3D, material: Material, scene: Scene, ...others: unknown[]): unknown };
  _nodes: { getCacheKey(...parameters: unknown[]): number };
  backend: { createNodeBuilder(...parameters: unknown[]): NodeBuilder };
}

type Flowing = NodeBuilder & { addFlow(stage: string, stack: { outputNode: Node }): unknown };
type Outputs = Node & {
  isMRTNode?: true;
  isOutputStructNode?: true;
  members: Vec4[];
  outputNodes: { output?: Vec4 };
};

/** Of several outputs, only the first holds colour. */
function finishOutput(node: Outputs, finish: (color: Vec4) => Vec4): Node {
  if (node.isMRTNode) {
    const { output } = node.outputNodes;
    return output ? (node as unknown as ReturnType<typeof mrt>).merge(mrt({ output: finish(output) })) : node;
  }
  if (!node.isOutputStructNode) return finish(node as Node as Vec4);
  return outputStruct(finish(node.members[0]), ...node.members.slice(1));
}

/**
 * Each draw fetches its render object from `_objects`, which rebuilds it when the key from `_nodes` has changed.
 * Each build hands its vertex stage and then its fragment stage to the builder's `addFlow`.
 */
export function watchBuilds(renderer: Renderer, listener: BuildListener): void {
  const { _objects: objects, _nodes: nodes, backend } = renderer as unknown as Internals;
  const { get } = objects;
  const { getCacheKey } = nodes;
  const { createNodeBuilder } = backend;
  let variant = 0;

  objects.get = (object, material, scene, ...others) => {
    variant = listener.variantOf(object, material, scene);
    return get.call(objects, object, material, scene, ...others);
  };
  nodes.getCacheKey = (...parameters) => getCacheKey.apply(nodes, parameters) + variant;

  backend.createNodeBuilder = (...parameters) => {
    const builder = createNodeBuilder.apply(backend, parameters) as Flowing;
    const { addFlow } = builder;
    let clip: Vec4;
    builder.addFlow = (stage, stack) => {
      if (stage === "vertex") clip = stack.outputNode as Vec4;
      const finish = stage === "fragment" && putsOutColor(builder) && listener.finisherOf(builder);
      if (finish)
        stack.outputNode = finishOutput(stack.outputNode as Outputs, (color) => finish(color, clip));
      return addFlow.call(builder, stage, stack);
    };
    return builder;
  };
}

/** A target of integers, or of one or two channels, holds data. */
function putsOutColor(builder: NodeBuilder): boolean {
  const type = (builder as NodeBuilder & { getOutputType(): string }).getOutputType();
  return (type === "vec4" || type === "vec3") && !("isShadowPassMaterial" in builder.material);
}

/**
 * three skips an object's uniforms while nothing that it knows of has changed, unless the material has a node
 * among its properties. Call this after the material's `setup`, for uniforms that three cannot see.
 */
export function refreshEveryDraw(builder: NodeBuilder): void {
  (builder as NodeBuilder & { observer: { hasNode: boolean } }).observer.hasNode = true;
}
