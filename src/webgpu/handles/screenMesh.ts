import { outputStruct, positionGeometry, vec4 } from "three/tsl";
import { Mesh, NoBlending, type Node, type NodeBuilder, NodeMaterial } from "three/webgpu";
import { createFullScreenTriangle } from "../../core/fullScreenTriangle.js";
import { backgroundName, colorOutputOf } from "../internals/builds.js";
import { clearColorOf } from "../internals/targets.js";
import type { Float, Vec4 } from "../nodes/uniforms.js";

/** Writes a colour to a target's colour texture, and each other texture's clear value to that texture. */
class ScreenMaterial extends NodeMaterial {
  constructor(
    private readonly screenColor: Vec4,
    size: Float,
    farDepth: number | undefined,
  ) {
    super();
    this.vertexNode = vec4(positionGeometry.xy.mul(size), farDepth ?? 0.5, 1);
    this.setValues({
      blending: NoBlending,
      depthTest: farDepth !== undefined,
      depthWrite: false,
      premultipliedAlpha: true,
    });
  }

  override setup(builder: NodeBuilder): void {
    const target = builder.renderer.getRenderTarget();
    const outputs = (target?.textures ?? []).map(({ name }) => {
      const cleared = clearColorOf(builder.renderer, name);
      return name === colorOutputOf(target)
        ? this.screenColor
        : vec4(cleared.r, cleared.g, cleared.b, cleared.a);
    });
    this.fragmentNode = outputs.length > 1 ? outputStruct(...outputs) : this.screenColor;
    super.setup(builder);
    this.fragmentNode = null;
  }

  /** Keeps the vertex's depth, also with a logarithmic depth buffer. */
  override setupDepth(): void {}

  /** Skips fog and premultiplication, since the colour is already final. */
  override setupOutput(_builder: NodeBuilder, color: Node): Node {
    return color;
  }
}

/** Creates a full-screen triangle, which the scene's handle converts as if it were the background. With `farDepth`, it lies at that depth and is drawn only where nothing is nearer. */
export function createScreenMesh(
  color: Vec4,
  size: Float,
  farDepth?: number,
): Mesh<Mesh["geometry"], NodeMaterial> {
  const mesh = new Mesh(createFullScreenTriangle(), new ScreenMaterial(color, size, farDepth));
  mesh.name = backgroundName;
  mesh.layers.enableAll();
  return mesh;
}
