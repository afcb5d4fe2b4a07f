import { dot, ivec2, max, screenCoordinate, step, vec2, vec4 } from "three/tsl";
import type { TextureNode } from "three/webgpu";
import { outlineConstants } from "../../core/outlines/layouts.js";
import type { Vec4 } from "../nodes/uniforms.js";
import { packBlock, unpackEdges } from "./texels.js";

// The TSL version of shaders/outlines/blocks.frag, which has the explanations.

const { blockSide, minTracedStrength } = outlineConstants;

export function mergeBlocks(source: TextureNode): Vec4 {
  const corner = screenCoordinate.floor().mul(blockSide).toVar();
  const sum = vec4(0).toVar();
  for (let y = 0; y < blockSide; y++) {
    for (let x = 0; x < blockSide; x++) {
      const edges = unpackEdges(source.load(ivec2(corner.add(vec2(x, y)))).toVar());
      const count = dot(edges.positions.sign(), vec2(1)).toVar();
      const positions = vec2(x + 0.5, y + 0.5)
        .mul(count)
        .add(edges.positions);
      sum.addAssign(
        vec4(positions, count.mul(edges.weight), count).mul(step(minTracedStrength, edges.strength)),
      );
    }
  }
  const mean = sum.xyz.div(max(sum.w, 1)).toVar();
  return packBlock(mean.xy, mean.z, sum.w.sign());
}
