import { texture } from "three/tsl";
import {
  type Camera,
  DataTexture,
  LinearFilter,
  type Node,
  type PassNode,
  type Renderer,
  Vector2,
  Vector4,
} from "three/webgpu";
import { createNoiseTexture } from "../../core/look/grain.js";
import type { NoirProperties } from "../../core/look/options.js";
import { PassState } from "../../core/passes/PassState.js";
import type { PassInput } from "../../core/passes/Views.js";
import { NodeBlur } from "./NodeBlur.js";
import { NodeSampler } from "./NodeSampler.js";
import type { PassTextures } from "./passColor.js";

const size = /* @__PURE__ */ new Vector2();

/** The first scene pass that a node is made from. */
function findScenePass(input: Node): PassNode | undefined {
  let found: PassNode | undefined;
  input.traverse((node) => {
    const pass = (node as Node & { passNode?: PassNode }).passNode ?? (node as PassNode);
    if (pass.isPassNode) found ??= pass;
  });
  return found;
}

/** The working state of a `noir` node: its uniforms, and the small draws that feed them. */
export class NodePass {
  readonly state: PassState;
  readonly textures: PassTextures;
  private readonly sampler: NodeSampler;
  private readonly blur: NodeBlur;
  /** Stands in for the blurred copy, so that no target is made until one is needed. */
  private readonly noBlur = new DataTexture(new Uint8Array(4));
  private readonly scenePass: PassNode | undefined;
  private readonly input: PassInput = {
    width: 1,
    height: 1,
    camera: null,
    viewport: new Vector4(),
    scissor: new Vector4(),
    // WebGPURenderer measures a viewport from the top.
    convertViewport: (viewport) => viewport.setY(this.input.height - viewport.y - viewport.height),
  };

  constructor(inputNode: Node, options: NoirProperties) {
    this.state = new PassState(options);
    this.sampler = new NodeSampler(inputNode);
    this.blur = new NodeBlur(inputNode, this.state);
    this.scenePass = findScenePass(inputNode);
    Object.assign(this.noBlur, { minFilter: LinearFilter, magFilter: LinearFilter, needsUpdate: true });
    this.textures = { noise: createNoiseTexture(), blurred: texture(this.noBlur) };
  }

  update(renderer: Renderer, camera: Camera | null): void {
    const { state, input, textures, blur } = this;
    const { width, height } = renderer.getRenderTarget() ?? renderer.getDrawingBufferSize(size);
    input.width = Math.max(1, width);
    input.height = Math.max(1, height);
    input.camera = renderer.xr.isPresenting
      ? renderer.xr.getCamera()
      : (camera ?? this.scenePass?.camera ?? null);
    input.scissor.copy(input.viewport.set(0, 0, input.width, input.height));
    this.sampler.renderer = renderer;
    state.update(input, this.sampler);

    if (state.needsBlur) blur.render(renderer, input.width, input.height);
    textures.blurred.value = state.needsBlur ? blur.cells.texture : this.noBlur;
  }

  dispose(): void {
    for (const part of [this.state, this.sampler, this.blur, this.noBlur, this.textures.noise])
      part.dispose();
  }
}
