import { pass as scenePass } from "three/tsl";
import { DataUtils, RenderPipeline, WebGPURenderer } from "three/webgpu";
import { applyGreyscale, GreyscaleNodeMaterial, NoirRenderer, noir } from "three-noir/tsl";
import { expect, onTestFinished } from "vitest";
import { Frame, readWebGL } from "./Frame.js";
import { RendererPool, resetRenderer } from "./RendererPool.js";
import { nextFrame, Stage } from "./Stage.js";

async function readCanvas({ device, context }) {
  const texture = context.getCurrentTexture();
  const { width, height, format } = texture;
  const bytesPerRow = 256 * Math.ceil(width / 32);
  const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const rows = new Uint8Array(buffer.getMappedRange()).slice();
  buffer.destroy();
  return { rows, width, height, format, bytesPerRow };
}

async function readWebGPU(backend) {
  const { rows, width, height, format, bytesPerRow } = await readCanvas(backend);
  const order = format.startsWith("bgra") ? [2, 1, 0, 3] : [0, 1, 2, 3];
  const data = new Uint8Array(4 * width * height).map((_, i) => {
    const [x, y] = [(i >> 2) % width, Math.floor((i >> 2) / width)];
    return rows[(height - 1 - y) * bytesPerRow + 4 * x + order[i % 4]];
  });
  return new Frame(data, width, height);
}

class NodeStage extends Stage {
  async shoot(through) {
    // Passes and shadow maps update once an animation frame.
    await nextFrame();
    return super.shoot(through);
  }

  /** The red of an HDR canvas's first pixel. */
  async readFloat() {
    return DataUtils.fromHalfFloat(new Uint16Array((await readCanvas(this.renderer.backend)).rows.buffer)[0]);
  }

  read() {
    const { backend } = this.renderer;
    return backend.isWebGPUBackend ? readWebGPU(backend) : readWebGL(backend.gl);
  }
}

export function pipeline({ renderer, scene, camera }, chain = (node) => node) {
  return new RenderPipeline(renderer, chain(scenePass(scene, camera)));
}

function noirPass(stage, options) {
  const composer = pipeline(stage, (node) => noir(node, options));
  return { pass: composer.outputNode, composer, render: () => composer.render() };
}

function noirRenderer(stage, options) {
  const pass = new NoirRenderer(stage.renderer, options);
  return { pass, render: () => pass.render(stage.scene, stage.camera) };
}

function host(name, forceWebGL) {
  async function createRenderer(parameters) {
    const renderer = await new WebGPURenderer({ alpha: false, ...parameters, forceWebGL }).init();
    expect(renderer.backend.isWebGPUBackend ?? false, "the WebGPU back end").toBe(!forceWebGL);
    return renderer;
  }
  const sharedRenderers = new RendererPool(createRenderer);

  return {
    name,
    isNodeHost: true,
    async createStage({ size, ...parameters } = {}) {
      const renderer = await createRenderer(parameters);
      onTestFinished(() => renderer.dispose());
      return new NodeStage(renderer, { size });
    },
    async reuseStage({ size, ...parameters } = {}) {
      return new NodeStage(resetRenderer(await sharedRenderers.take(parameters), parameters), { size });
    },
    applyGreyscale,
    GreyscaleMaterial: GreyscaleNodeMaterial,
    passes: { noir: noirPass, NoirRenderer: noirRenderer },
    mainPass: noirPass,
    passBeforeToneMapping: noirPass,
    compose: pipeline,
  };
}

// The fall-back runs the same TSL again, so only a full run includes it.
export const hosts = [
  host("WebGPU back end", false),
  ...(import.meta.env.FULL ? [host("WebGL 2 fall-back", true)] : []),
];
