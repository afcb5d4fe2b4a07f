import { REVISION, type Renderer } from "three/webgpu";
import type { SpareResources } from "../../core/handles/limits.js";
import type { RenderObject } from "./renderer.js";
import { internalsOf } from "./renderer.js";

/**
 * Builds a render object's shader, and returns the resources that it leaves free. A negative count means that it cannot
 * be drawn.
 */
export function spareResourcesOf(renderObject: RenderObject, renderer: Renderer): SpareResources {
  const { fragmentShader } = renderObject.getNodeBuilderState();
  const count = (pattern: RegExp): number => fragmentShader.match(pattern)?.length ?? 0;
  const { device, gl } = internalsOf(renderer).backend;
  if (!device) {
    return {
      textures: gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS) - count(/^uniform .*sampler/gm),
      varyings: gl.getParameter(gl.MAX_VARYING_VECTORS) - count(/^(?:\w+ )*in \w+ \w+;/gm),
      vertexBuffers: gl.getParameter(gl.MAX_VERTEX_ATTRIBS) - renderObject.getAttributes().length,
    };
  }
  const inputs = fragmentShader.slice(fragmentShader.lastIndexOf("fn main")).split("->")[0];
  return {
    textures: device.limits.maxSampledTexturesPerShaderStage - count(/ var \w+ : texture_/g),
    varyings: device.limits.maxInterStageShaderVariables - (inputs.match(/@location|@builtin/g)?.length ?? 0),
    vertexBuffers: Math.min(
      device.limits.maxVertexBuffers - renderObject.getVertexBuffers().length,
      device.limits.maxVertexAttributes - renderObject.getAttributes().length,
    ),
  };
}

export function maxTextureSizeOf(renderer: Renderer): number {
  const { device, gl } = internalsOf(renderer).backend;
  // A lost context reports nothing.
  return device?.limits.maxTextureDimension2D ?? gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? 2048;
}

/** Whether a shader can read a depth texture that also has a stencil buffer. three 0.186 makes an invalid view of one on WebGPU. */
export function canReadDepthWithStencil(renderer: Renderer): boolean {
  return Number.parseInt(REVISION, 10) > 186 || !internalsOf(renderer).backend.device;
}
