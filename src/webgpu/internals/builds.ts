import { expression, Fn, mrt, outputStruct } from "three/tsl";
import type { Material, Node, NodeBuilder, Object3D, Renderer, RenderTarget } from "three/webgpu";
import { AdditiveBlending } from "three/webgpu";
import { HookWrapper } from "../../core/internals/HookWrapper.js";
import { requireInternals } from "../../core/messages.js";
import type { Vec2, Vec4 } from "../nodes/uniforms.js";

// A handle changes the shaders that a renderer builds for its objects, and never their materials.

/** What the final colour of a build passes through, if anything. */
export type OutputFilterOf = (builder: NodeBuilder) => ((color: Vec4) => Vec4) | undefined;

/** That of the mesh which three draws for a background. */
export const backgroundName = "Background.mesh";

type Flowing = NodeBuilder & { addFlow(stage: string, stack: { outputNode: Node }): unknown };
type Outputs = Node & {
  isMRTNode?: true;
  isOutputStructNode?: true;
  members: Vec4[];
  outputNodes: Record<string, Vec4 | undefined>;
};

/** Of a target's several textures, one holds colour: that named `output`, or else the first. */
export function colorOutputOf(target: RenderTarget | null): string {
  const names = target?.textures.map((texture) => texture.name) ?? [];
  return names.includes("output") ? "output" : names[0];
}

function filterOutput(node: Outputs, builder: NodeBuilder, finish: (color: Vec4) => Vec4): Node {
  if (node.isMRTNode) {
    const name = colorOutputOf(builder.renderer.getRenderTarget());
    const color = node.outputNodes[name];
    return color ? (node as unknown as ReturnType<typeof mrt>).merge(mrt({ [name]: finish(color) })) : node;
  }
  if (!node.isOutputStructNode) return finish(node as Node as Vec4);
  const target = builder.renderer.getRenderTarget();
  const index = Math.max(0, target?.textures.findIndex(({ name }) => name === colorOutputOf(target)) ?? 0);
  return outputStruct(...node.members.with(index, finish(node.members[index])));
}

/** A target of integers, or of one or two channels, holds data. */
function outputsColor(builder: NodeBuilder): boolean {
  const type = (builder as NodeBuilder & { getOutputType(): string }).getOutputType();
  return (type === "vec4" || type === "vec3") && !("isShadowPassMaterial" in builder.material);
}

/** Each build hands its fragment stage to the builder's `addFlow`. */
export function watchBuild(given: NodeBuilder, outputFilterOf: OutputFilterOf): void {
  const builder = given as Flowing;
  requireInternals({ "NodeBuilder.addFlow": builder.addFlow });
  const { addFlow } = builder;
  builder.addFlow = (stage, stack) => {
    const finish = stage === "fragment" && outputsColor(builder) && outputFilterOf(builder);
    if (finish) stack.outputNode = filterOutput(stack.outputNode as Outputs, builder, finish);
    return addFlow.call(builder, stage, stack);
  };
}

type BuilderHook = (builder: Flowing, source: { material?: Material }) => void;

/** The renderer's public hook stays the user's to assign. */
export function watchBuilds(renderer: Renderer, outputFilterOf: OutputFilterOf): void {
  const hooks: HookWrapper<BuilderHook> = new HookWrapper(
    (callback) =>
      function wrapper(builder, source) {
        callback?.(builder, source);
        if (hooks.isOutermost(renderer.debug, wrapper)) watchBuild(builder, outputFilterOf);
      },
  );
  hooks.install(renderer.debug, "onNodeBuilderCreated");
}

/**
 * `WebGPURenderer` calls no hook of a material. But a builder calls its `build`, and a classic material's own keys are
 * copied to the node material that stands in for it. Returns the function that hooks a material in that way.
 */
export function onMaterialBuild(listener: (builder: NodeBuilder) => void): (material: Material) => void {
  const hooks = new HookWrapper<(this: Material, builder: NodeBuilder) => void>(
    (callback) =>
      function (builder) {
        listener(builder);
        (callback ?? Object.getPrototypeOf(this).build).call(this, builder);
      },
  );
  return (material) => void (Object.isExtensible(material) && hooks.install(material, "build"));
}

/** A scene draws some meshes that it does not hold. Those that add neither depth nor light are a `LensflareMesh`'s tests. */
export function roleOf(
  object: Object3D,
  material: Material,
  hasHandle: boolean,
): "background" | "surface" | "data" {
  if ("isShadowPassMaterial" in material) return "data";
  if (object.parent || hasHandle) return "surface";
  if (object.name === backgroundName) return "background";
  return !material.depthWrite && material.blending !== AdditiveBlending ? "data" : "surface";
}

/**
 * three skips an object's uniforms while nothing that it knows of has changed, unless the material has a node
 * among its properties. Call this after the material's `setup`, for uniforms that three cannot see.
 */
export function refreshEveryDraw(builder: NodeBuilder): void {
  (builder as NodeBuilder & { observer: { hasNode: boolean } }).observer.hasNode = true;
}

/** `gl_FragCoord.zw`. TSL has a node for its x and y alone, whose code is that of the whole with a swizzle. */
export const fragmentDepth = Fn((builder: NodeBuilder): Vec2 => {
  const code = (builder as NodeBuilder & { getFragCoord(): string }).getFragCoord();
  return expression(code.replace(/xy$/, "zw"), "vec2") as Node as Vec2;
});
