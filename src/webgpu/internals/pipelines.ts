import type { Node, Renderer, ToneMapping } from "three/webgpu";
import { internalsOf } from "./renderer.js";

// While a `RenderPipeline` or any pass inside it renders, the renderer's `outputColorSpace` is set to the working
// colour space. The pipeline stores the real one, and can be found through the context of its material or of the
// renderer.

interface Pipeline {
  _outputColorSpace: string;
  _toneMapping: ToneMapping;
  outputNode: Node;
  outputColorTransform: boolean;
}
type WithContext = { contextNode?: { value?: { renderPipeline?: Pipeline } } | null } | null | undefined;

const pipelineOf = (owner: WithContext): Pipeline | undefined => owner?.contextNode?.value?.renderPipeline;
const outerPipelines = new WeakMap<Renderer, Pipeline | undefined>();

export const isInnerRender = (renderer: Renderer): boolean => internalsOf(renderer)._callDepth > 0;

/** Tracks the outermost pipeline. Call it with the material of each draw, and without one when a render starts. */
export function trackPipeline(renderer: Renderer, material?: object): void {
  if (!isInnerRender(renderer)) outerPipelines.set(renderer, pipelineOf(material));
}

function currentPipeline(renderer: Renderer): Pipeline | undefined {
  // If the library attached inside a pass, the pipeline's material is the last one that three updated.
  if (!outerPipelines.has(renderer))
    outerPipelines.set(renderer, pipelineOf(internalsOf(renderer)._nodes.nodeFrame.material));
  return pipelineOf(renderer as WithContext) ?? outerPipelines.get(renderer);
}

export const outputColorSpaceOf = (renderer: Renderer): string =>
  currentPipeline(renderer)?._outputColorSpace ?? renderer.outputColorSpace;

/** Returns the tone mapping that the current pipeline applies directly to a node's output, if it applies any. */
export function toneMappingAfter(node: Node, renderer: Renderer): ToneMapping | undefined {
  const pipeline = currentPipeline(renderer);
  return pipeline?.outputColorTransform && pipeline.outputNode.id === node.id
    ? pipeline._toneMapping
    : undefined;
}
