import type { Renderer } from "three/webgpu";

// While a `RenderPipeline` draws, and so does each pass inside it, the renderer's `outputColorSpace` is the working
// one. The pipeline keeps the true one, and is named in the context of its own material or of the renderer.

interface Pipeline {
  _outputColorSpace: string;
}
type WithContext = { contextNode?: { value?: { renderPipeline?: Pipeline } } | null } | null | undefined;
type Internals = WithContext & { _callDepth: number; _nodes: { nodeFrame: { material: WithContext } } };

const pipelineOf = (owner: WithContext): Pipeline | undefined => owner?.contextNode?.value?.renderPipeline;
const outerPipelines = new WeakMap<Renderer, Pipeline | undefined>();

export const isInnerRender = (renderer: Renderer): boolean =>
  (renderer as unknown as Internals)._callDepth > 0;

/** Call it with the material of each draw, and with none as a render starts. */
export function trackPipeline(renderer: Renderer, material?: object): void {
  if (!isInnerRender(renderer)) outerPipelines.set(renderer, pipelineOf(material));
}

export function outputColorSpaceOf(renderer: Renderer): string {
  const internals = renderer as unknown as Internals;
  // Met inside a pass, whose pipeline's material is the last that three has updated.
  if (!outerPipelines.has(renderer))
    outerPipelines.set(renderer, pipelineOf(internals._nodes.nodeFrame.material));
  return (
    (pipelineOf(internals) ?? outerPipelines.get(renderer))?._outputColorSpace ?? renderer.outputColorSpace
  );
}
