import { vi } from "vitest";

/** Returns a function that gives how many programs or pipelines any renderer has made since it was last called. */
export function countCompiles() {
  const spies = [
    vi.spyOn(WebGL2RenderingContext.prototype, "linkProgram"),
    vi.spyOn(GPUDevice.prototype, "createRenderPipeline"),
    vi.spyOn(GPUDevice.prototype, "createRenderPipelineAsync"),
  ];
  return () => {
    const count = spies.reduce((sum, spy) => sum + spy.mock.calls.length, 0);
    for (const spy of spies) spy.mockClear();
    return count;
  };
}
