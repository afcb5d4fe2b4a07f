import {
  batchIndirectIndex,
  Fn,
  float,
  If,
  instanceIndex,
  int,
  ivec2,
  textureLoad,
  uniform,
  vec4,
} from "three/tsl";
import {
  type BatchedMesh,
  type InstancedMesh,
  type Material,
  type NodeBuilder,
  type NodeFrame,
  type NodeMaterial,
  NoToneMapping,
  type Object3D,
  type Renderer,
  Vector4,
} from "three/webgpu";
import type { Fade, GreyscaleHandle, GreyscaleOptions } from "../core/fades/Fade.js";
import { FadeGraph } from "../core/fades/FadeGraph.js";
import { createIntensityTexture, instanceRow } from "../core/fades/InstanceIntensities.js";
import { needsWebGPU, warn } from "../core/messages.js";
import { isNodeRenderer } from "../core/renderers.js";
import { hdrCeiling } from "../core/srgb.js";
import { coverageOf, type Float, fadeLight, type Vec4 } from "./grey.js";
import { drawsToCanvas, setupEndingIn, watchBackground } from "./internals.js";

/** Stands in for meshes that have no intensities of their own. It is never read. */
const noIntensities = /* @__PURE__ */ createIntensityTexture(1);
const metRenderers = /* @__PURE__ */ new WeakSet<object>();

function fadeOf({ object, scene }: NodeFrame): Fade | undefined {
  return object && scene ? graph.forDraw(object, scene) : undefined;
}

/** The canvas shows nothing above white, unless the renderer's tone mapping brings it down. */
function ceilingOf(renderer: Renderer): number {
  return renderer.toneMapping === NoToneMapping && drawsToCanvas(renderer) ? 1 : hdrCeiling;
}

/** Meshes of one kind share a shader, so the texture is bound anew for each. */
function instanceIntensity(index: Float): Float {
  const texels = textureLoad(noIntensities);
  const count = uniform(0).onObjectUpdate((frame) => {
    const instances = frame.object ? fadeOf(frame)?.instancesOf(frame.object) : undefined;
    texels.value = instances?.texture ?? noIntensities;
    return instances?.values.length ?? 0;
  });
  const texel = texels.load(ivec2(int(index).mod(instanceRow), int(index).div(instanceRow)));
  return index.lessThan(count).select(texel.x, float(1));
}

function greyOutput(color: Vec4, builder: NodeBuilder): Vec4 {
  const { isInstancedMesh, isBatchedMesh } = builder.object as Partial<InstancedMesh> & Partial<BatchedMesh>;
  const noFormula = new Vector4();
  const formula = uniform(noFormula).onObjectUpdate((frame) => fadeOf(frame)?.packedFormula ?? noFormula);
  const ceiling = uniform(1).onObjectUpdate(({ renderer }) => ceilingOf(renderer as Renderer));
  let amount: Float = uniform(0).onObjectUpdate((frame) => fadeOf(frame)?.intensity ?? 0);
  if (isBatchedMesh) amount = amount.mul(instanceIntensity(float(batchIndirectIndex)));
  if (isInstancedMesh) amount = amount.mul(instanceIntensity(float(instanceIndex)));

  return Fn(() => {
    const result = vec4(color).toVar();
    If(amount.greaterThan(0), () => {
      const coverage = builder.material.premultipliedAlpha ? coverageOf(result.w).toVar() : float(1);
      result.assign(
        vec4(fadeLight(result.xyz.div(coverage), formula, amount, ceiling).mul(coverage), result.w),
      );
    });
    return result;
  })();
}

const greySetup = /* @__PURE__ */ setupEndingIn(greyOutput);

function patchMaterial(drawn: Material): void {
  // A NodeMaterialInstance is built by the material that it stands for.
  const material = (drawn as Material & { nodeMaterial?: Material }).nodeMaterial ?? drawn;
  if ((material as NodeMaterial).setup === greySetup) return;
  Object.assign(material, { setup: greySetup, needsUpdate: true });
}

function meet(renderer: object): void {
  metRenderers.add(renderer);
  if (!isNodeRenderer(renderer)) {
    warn(needsWebGPU("This applyGreyscale", "applyGreyscale"));
    return;
  }
  watchBackground(renderer, {
    onClearColor(scene, color) {
      const fade = graph.nearest(scene);
      if (fade && fade.intensity > 0) fade.applyTo(color, ceilingOf(renderer as Renderer), color.a || 1);
    },
    onMaterial(scene, material) {
      if (graph.nearest(scene)) patchMaterial(material);
    },
  });
}

const graph: FadeGraph = /* @__PURE__ */ new FadeGraph({
  prepare: patchMaterial,
  beforeRender(_object, renderer, _camera, material) {
    if (!metRenderers.has(renderer)) meet(renderer);
    if (material) patchMaterial(material);
  },
});

/** `applyGreyscale` for `WebGPURenderer`: the same handle and rules, on node and classic materials. */
export function applyGreyscale(object: Object3D, options?: GreyscaleOptions): GreyscaleHandle {
  return graph.apply(object, options);
}
