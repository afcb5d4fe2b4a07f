import { renderOutput, screenUV, texture } from "three/tsl";
import type { Renderer } from "three/webgpu";
import { ColorManagement, NodeMaterial, NoToneMapping, QuadMesh, type RenderTarget } from "three/webgpu";
import { withOverrides } from "../../core/overrides.js";
import { perRenderer } from "../../core/perRenderer.js";
import { listen } from "./hooks.js";

// `WebGPURenderer` blends in scene light, and tone maps the whole frame last. White paper would have to be a very bright
// light there, which swamps any transparent surface or thin edge in front of it. So a frame whose background has a look
// is tone mapped early, in each material, as on WebGL. Whatever is drawn over that frame later must follow suit.

const earlyTargets = /* @__PURE__ */ new WeakSet<RenderTarget>();

export const isToneMappedEarly = (target: RenderTarget | null): boolean =>
  target !== null && earlyTargets.has(target);

/** Replaces three's output of its frame buffer with one that only encodes. */
class PlainOutput {
  private readonly quad = new QuadMesh(
    Object.assign(new NodeMaterial(), { depthTest: false, depthWrite: false }),
  );
  /** The colour space that the quad encodes to. It is empty before the first draw. */
  colorSpace = "";

  constructor(private readonly frameBuffer: RenderTarget) {}

  render(renderer: Renderer): void {
    const { outputColorSpace } = renderer;
    if (outputColorSpace !== this.colorSpace) {
      const fragmentNode = renderOutput(
        texture(this.frameBuffer.texture, screenUV),
        NoToneMapping,
        outputColorSpace,
      );
      Object.assign(this.quad.material, { fragmentNode, needsUpdate: true });
      this.colorSpace = outputColorSpace;
    }
    drawDirectly(renderer, this.quad);
  }
}

/** Draws to the canvas without going through three's frame buffer, and so without any conversion. */
export function drawDirectly(renderer: Renderer, quad: QuadMesh): void {
  withOverrides((override) => {
    override(renderer, {
      autoClear: false,
      toneMapping: NoToneMapping,
      outputColorSpace: ColorManagement.workingColorSpace,
    });
    override(renderer.xr, { enabled: false });
    quad.render(renderer);
  });
}

const outputsOf = /* @__PURE__ */ perRenderer((renderer: Renderer) => {
  const outputs = new WeakMap<RenderTarget, PlainOutput>();
  listen(renderer, "_renderOutput", (toneMapAndOutput) => (frameBuffer) => {
    const plain = outputs.get(frameBuffer);
    const isEarly = earlyTargets.has(frameBuffer);
    // The first frame also draws the output that it does not need, so that a later fade has no shader to build.
    if (plain?.colorSpace === "") {
      if (isEarly) toneMapAndOutput(frameBuffer);
      else plain.render(renderer);
    }
    if (plain && isEarly) plain.render(renderer);
    else toneMapAndOutput(frameBuffer);
  });
  return outputs;
});

/** Makes a frame buffer ready for both ways of tone mapping. */
export function prepareEarlyToneMapping(renderer: Renderer, target: RenderTarget): void {
  const outputs = outputsOf(renderer);
  if (!outputs.has(target)) outputs.set(target, new PlainOutput(target));
}

/** Chooses the way for the picture that is about to replace a target's contents. */
export function setEarlyToneMapping(target: RenderTarget, isEarly: boolean): void {
  if (isEarly) earlyTargets.add(target);
  else earlyTargets.delete(target);
}
