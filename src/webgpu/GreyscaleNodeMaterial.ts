import type { JSONMeta, WebGLProgramParametersWithUniforms } from "three";
import {
  cameraViewMatrix,
  clamp,
  diffuseColor,
  dot,
  materialEmissive,
  materialReference,
  min,
  normalView,
  uniform,
  vec3,
  vec4,
} from "three/tsl";
import {
  type Material,
  MeshLambertNodeMaterial,
  type Node,
  type NodeBuilder,
  type Texture,
  Vector3,
} from "three/webgpu";
import { convertMaterial, loadMaterial, saveOptions } from "../core/material/conversions.js";
import {
  changesShader,
  type GreyscaleMaterialOptions,
  hasUntaggedMap,
  materialOptions,
  maxValueOf,
} from "../core/material/options.js";
import { withMaterialOptions } from "../core/material/withMaterialOptions.js";
import { needsWebGPU } from "../core/messages.js";
import { colorToSRGB } from "../core/srgb.js";
import { formulaSteps } from "../core/steps/formula.js";
import { noFrame } from "../core/steps/Step.js";
import { refreshEveryDraw } from "./internals/builds.js";
import { lookFunction } from "./nodes/look.js";
import { blend, pixelOf, toLinear, toSRGB } from "./nodes/pixel.js";
import type { Float, Vec3, Vec4 } from "./nodes/uniforms.js";

/** Creates a uniform that reads from the material being drawn, since similar materials share one shader. */
function live<Value>(initial: Value, read: (material: GreyscaleNodeMaterial, reuse: Value) => Value): Node {
  return uniform(initial as number).onObjectUpdate(
    ({ material }) => read(material as GreyscaleNodeMaterial, initial) as number,
  );
}

const liveFloat = (read: (material: GreyscaleNodeMaterial) => number): Float => live(0, read) as Float;

/** Samples the map in the given colour space, whichever space the texture is stored in. */
function texelAs(space: "srgb" | "linear"): Vec4 {
  const texel = (materialReference("map", "texture") as Node as Vec4).toVar();
  const isUntagged = liveFloat((material) => Number(hasUntaggedMap(material))).greaterThan(0);
  const color =
    space === "srgb"
      ? isUntagged.select(texel.xyz, toSRGB(texel.xyz))
      : isUntagged.select(toLinear(texel.xyz), texel.xyz);
  return vec4(color, texel.w);
}

const Base = /* @__PURE__ */ withMaterialOptions(MeshLambertNodeMaterial);

/**
 * `GreyscaleMaterial` for `WebGPURenderer`: the same options and the same result.
 * @example
 * mesh.material = new GreyscaleNodeMaterial({ map: texture, lightDirection: [-1, -1, -1] });
 */
export class GreyscaleNodeMaterial extends Base {
  /** The type name that three uses to serialise and load this material. */
  static get type(): string {
    return "GreyscaleNodeMaterial";
  }

  /**
   * Creates a `GreyscaleNodeMaterial` from a built-in material, as `GreyscaleMaterial.from` does.
   * @example
   * mesh.material = GreyscaleNodeMaterial.from(mesh.material, { lights: true });
   */
  static from(source: Material, options?: GreyscaleMaterialOptions): GreyscaleNodeMaterial {
    return convertMaterial(source, new GreyscaleNodeMaterial(), options);
  }

  /** A flag for type checks, like three's `isNodeMaterial`. */
  readonly isGreyscaleNodeMaterial = true;

  constructor(options: GreyscaleMaterialOptions = {}) {
    super();
    // A `NodeMaterialInstance` copies only a material's own enumerable keys.
    for (const name of Object.keys(materialOptions)) {
      Object.defineProperty(this, name, {
        ...Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Base.prototype), name),
        enumerable: true,
      });
    }
    this.setValues({ lights: undefined, toneMapped: false });
    this.setValues(options);
  }

  /** Serialises the options as `GreyscaleMaterial` does, together with three's node material data. */
  override toJSON(meta?: JSONMeta): ReturnType<MeshLambertNodeMaterial["toJSON"]> {
    return { ...super.toJSON(meta), greyscale: saveOptions(this) } as ReturnType<
      MeshLambertNodeMaterial["toJSON"]
    >;
  }

  /** Loads what `toJSON` stored. `textures` maps UUIDs to textures, as for `MaterialLoader`. */
  override fromJSON(json: object, textures: Record<string, Texture> = {}): this {
    // JSON that has only three's own properties must load too.
    if (!("greyscale" in Object(json))) return super.fromJSON(json as never, textures);
    loadMaterial(this, json, textures);
    return this;
  }

  /** Throws a clear error under a `WebGLRenderer` that has no node handler, and so no shader for this material. */
  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    if (shader.vertexShader) return;
    throw new TypeError(`three-noir: ${needsWebGPU("GreyscaleNodeMaterial", "GreyscaleMaterial")}`);
  }

  /** Called by three, to build the shader. */
  override setup(builder: NodeBuilder): void {
    super.setup(builder);
    refreshEveryDraw(builder);
  }

  /**
   * Called by three. It leaves `diffuseColor` linear under the scene's lights, and in sRGB under the material's own
   * light.
   */
  override setupDiffuseColor(builder: NodeBuilder): void {
    // The stand-in material makes three compute only the alpha and the vertex colours, or the user's `colorNode`.
    const space = this.lights ? "linear" : "srgb";
    const texel = (this.map && !this.colorNode ? texelAs(space) : vec4(1)).toVar();
    // three's own node would read the alpha map's red, where WebGLRenderer reads its green.
    const opacity = liveFloat((material) => material.opacity);
    const alpha = this.alphaMap ? (materialReference("alphaMap", "texture") as Node as Vec4).y : 1;
    const standIn = Object.assign(Object.create(this), {
      opacityNode: this.opacityNode ?? opacity.mul(alpha),
      colorNode: this.colorNode ?? vec4(1, 1, 1, texel.w),
    });
    super.setupDiffuseColor.call(standIn, builder);

    const color = live(new Vector3(), (material, reuse) =>
      material.lights ? reuse.setFromColor(material.color) : reuse.fromArray(colorToSRGB(material.color)),
    ) as Vec3;
    const gathered = this.lights ? diffuseColor.xyz : toSRGB(diffuseColor.xyz);
    diffuseColor.assign(vec4(this.colorNode ? gathered : gathered.mul(texel.xyz).mul(color), diffuseColor.w));
  }

  /** Called by three, to compute the lit colour. */
  override setupLighting(builder: NodeBuilder): Node {
    if (this.lights) return clamp(vec3(super.setupLighting(builder) as Vec3), 0, liveFloat(maxValueOf));

    const toLight = live(new Vector3(), (material, reuse) =>
      reuse.copy(material.lightDirection).normalize().negate(),
    );
    const inView = cameraViewMatrix.mul(vec4(toLight as Vec3, 0)).xyz;
    const facing = dot(inView, normalView).div(inView.length().max(1e-15)).saturate();
    const light = facing
      .mul(liveFloat((material) => material.lightPower))
      .add(liveFloat((material) => material.lightAmbient));
    const emission = toSRGB(vec3((this.emissiveNode ?? materialEmissive) as Vec3).toVar());
    return toLinear(diffuseColor.xyz.mul(light).add(emission).toVar());
  }

  /** Called by three. It applies fog and then converts to grey. */
  override setupOutput(builder: NodeBuilder, outputNode: Node): Node {
    // The shader includes every kind of formula, so that changing the formula never rebuilds it.
    const look = lookFunction(formulaSteps, {
      uniformsOf: (step, { material }) =>
        step.layout.pack(step.uniforms(material as GreyscaleNodeMaterial, noFrame)),
    });
    const fogged = vec4((this.fog ? this.setupFog(builder, outputNode) : outputNode) as Vec4).toVar();
    const color = toSRGB(fogged.xyz).toVar();
    const grey = blend(
      color,
      look(pixelOf(color)).xyz,
      liveFloat((material) => material.intensity),
    );
    const output = vec4(toLinear(min(grey, liveFloat(maxValueOf)).toVar()), fogged.w);
    return this.premultipliedAlpha ? this.setupPremultipliedAlpha(builder, output) : output;
  }

  protected onOptionsChange(names: string[]): void {
    if (changesShader(names)) this.needsUpdate = true;
  }
}
