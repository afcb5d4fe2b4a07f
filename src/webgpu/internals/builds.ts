import { expression, Fn, mrt, outputStruct } from "three/tsl";
import type {
  Material,
  Node,
  NodeBuilder,
  NodeMaterial,
  Object3D,
  Renderer,
  RenderTarget,
} from "three/webgpu";
import { AdditiveBlending } from "three/webgpu";
import { HookWrapper } from "../../core/internals/HookWrapper.js";
import { sourceOf } from "../../core/internals/standIns.js";
import { requireInternals } from "../../core/messages.js";
import type { Vec2, Vec4 } from "../nodes/uniforms.js";

// A handle changes the shaders that a renderer builds for its objects, and never their materials.

/** Returns the function to apply to the output colour of a shader build, if there is one. */
export type OutputFilterOf = (builder: NodeBuilder) => ((color: Vec4) => Vec4) | undefined;

/** The name of the mesh that three draws for a background. */
export const backgroundName = "Background.mesh";

type Flowing = NodeBuilder & { addFlow(stage: string, stack: { outputNode: Node }): unknown };
type Outputs = Node & {
  isMRTNode?: true;
  isOutputStructNode?: true;
  members: Vec4[];
  outputNodes: Record<string, Vec4 | undefined>;
};

/** Returns the name of a target's colour texture: `output` if there is one, or else the first. */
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

/** Tells whether a build outputs colour. A target with integers, or with one or two channels, stores data. */
function outputsColor(builder: NodeBuilder): boolean {
  const type = (builder as NodeBuilder & { getOutputType(): string }).getOutputType();
  return (type === "vec4" || type === "vec3") && !("isShadowPassMaterial" in builder.material);
}

/** Filters the output of one build, which passes its fragment stage to the builder's `addFlow`. */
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

/** Filters the output of every build. Users can still assign the renderer's `onNodeBuilderCreated`. */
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
 * Returns a function that makes a material call `listener` when it is built. The listener returns the material to
 * build. `WebGPURenderer` calls no material hooks, but it does call `build`, and it copies a classic material's own
 * keys to the node material that replaces it.
 */
export function onMaterialBuild(
  listener: (builder: NodeBuilder, material: NodeMaterial) => NodeMaterial,
): (material: Material) => void {
  const hooks = new HookWrapper<(this: NodeMaterial, builder: NodeBuilder) => void>(
    (callback) =>
      function (builder) {
        (callback ?? Object.getPrototypeOf(this).build).call(listener(builder, this), builder);
      },
  );
  return (material) => void (Object.isExtensible(material) && hooks.install(material, "build"));
}

/**
 * Classifies a draw. A mesh without a parent that writes no depth and adds no light is one of a `LensflareMesh`'s
 * occlusion tests.
 */
export function kindOfDraw(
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
 * Makes three update a material's uniforms for every draw. It normally skips them unless it sees a change, or the
 * material has a node property. Call this after the material's `setup`.
 */
export function refreshEveryDraw(builder: NodeBuilder): void {
  (builder as NodeBuilder & { observer: { hasNode: boolean } }).observer.hasNode = true;
}

/** Returns `gl_FragCoord.zw`. TSL exposes only xy, so this changes the swizzle in the generated code. */
export const fragmentDepth = Fn((builder: NodeBuilder): Vec2 => {
  const code = (builder as NodeBuilder & { getFragCoord(): string }).getFragCoord();
  return expression(code.replace(/xy$/, "zw"), "vec2") as Node as Vec2;
});

/** Returns the clip-space position that a build's vertex stage outputs, with any `vertexNode` of the user's. */
export const clipPositionOf = (builder: NodeBuilder): Vec4 =>
  (builder.context as { clipSpace: Vec4 }).clipSpace;

const reflectors = new WeakMap<Material, { version: number; node: Vec4 | undefined }>();

/** Returns the first `reflector()` node in a material's graph. */
export function reflectorOf(drawn: Material): Vec4 | undefined {
  const material = sourceOf(drawn);
  if (reflectors.get(material)?.version !== material.version) {
    // A set's iterator also visits the entries that are added during the loop.
    const nodes = new Set(Object.values(material).filter((value): value is Node => value?.isNode));
    for (const node of nodes) for (const child of node.getChildren()) nodes.add(child);
    const node = [...nodes].find((each) => "_reflectorBaseNode" in each) as Vec4 | undefined;
    reflectors.set(material, { version: material.version, node });
  }
  return reflectors.get(material)?.node;
}
