import type { WebGLProgramParametersWithUniforms } from "three";
import {
  cameraViewMatrix,
  diffuseColor,
  dot,
  materialReference,
  min,
  normalView,
  uniform,
  vec3,
  vec4,
} from "three/tsl";
import { MeshLambertNodeMaterial, type Node, type NodeBuilder, Vector3, Vector4 } from "three/webgpu";
import { packFormula } from "../core/formulas/formulas.js";
import {
  ceilingOf,
  copyMaterialOptions,
  type GreyscaleMaterialOptions,
  type GreyscaleMaterialProperties,
  hasUntaggedMap,
  materialOptions,
  setMaterialOptions,
} from "../core/materialOptions.js";
import { needsWebGPU } from "../core/messages.js";
import { withOptions } from "../core/options/withOptions.js";
import { encodedColor } from "../core/srgb.js";
import { decode, encode, type Float, fade, fadeLight, type Vec3, type Vec4 } from "./grey.js";
import { refreshEveryDraw } from "./internals.js";

/** Materials that are alike share a shader, so each uniform reads the material being drawn. */
function live<Value>(initial: Value, read: (material: GreyscaleNodeMaterial, reuse: Value) => Value): Node {
  return uniform(initial as number).onObjectUpdate(
    ({ material }) => read(material as GreyscaleNodeMaterial, initial) as number,
  );
}

const liveFloat = (read: (material: GreyscaleNodeMaterial) => number): Float => live(0, read) as Float;

/** The map's texel with its colour encoded or linear, whichever of the two the texture holds. */
function texelAs(space: "encoded" | "linear"): Vec4 {
  const texel = (materialReference("map", "texture") as Node as Vec4).toVar();
  const isUntagged = liveFloat((material) => Number(hasUntaggedMap(material))).greaterThan(0);
  const color =
    space === "encoded"
      ? isUntagged.select(texel.xyz, encode(texel.xyz))
      : isUntagged.select(decode(texel.xyz), texel.xyz);
  return vec4(color, texel.w);
}

const Base = /* @__PURE__ */ withOptions<GreyscaleMaterialProperties, typeof MeshLambertNodeMaterial>(
  MeshLambertNodeMaterial,
  materialOptions,
);

/** `GreyscaleMaterial` for `WebGPURenderer`: the same options and the same result. */
export class GreyscaleNodeMaterial extends Base {
  static get type(): string {
    return "GreyscaleNodeMaterial";
  }

  readonly isGreyscaleNodeMaterial = true;

  constructor(options?: GreyscaleMaterialOptions) {
    super();
    this.setValues({ lights: undefined, toneMapped: false });
    this.setValues(options);
  }

  override setValues(options?: GreyscaleMaterialOptions): void {
    setMaterialOptions(this, options, (values) => super.setValues(values));
  }

  override copy(source: GreyscaleNodeMaterial): this {
    // three would copy the source's texture into ours, which is the user's.
    this.map = null;
    super.copy(source);
    copyMaterialOptions(this, source);
    return this;
  }

  /** Only `WebGLRenderer` calls this, and without a node handler it has no shader to compile. */
  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    if (shader.vertexShader) return;
    throw new TypeError(`three-noir: ${needsWebGPU("GreyscaleNodeMaterial", "GreyscaleMaterial")}`);
  }

  override setup(builder: NodeBuilder): void {
    super.setup(builder);
    refreshEveryDraw(builder);
  }

  /** Leaves `diffuseColor` linear under the scene's lights, and encoded under the material's own. */
  override setupDiffuseColor(builder: NodeBuilder): void {
    // The stand-in has three gather the alpha and the vertex colours alone, or the user's `colorNode`.
    const space = this.lights ? "linear" : "encoded";
    const texel = (this.map && !this.colorNode ? texelAs(space) : vec4(1)).toVar();
    const standIn = Object.assign(Object.create(this), {
      colorNode: this.colorNode ?? vec4(1, 1, 1, texel.w),
    });
    super.setupDiffuseColor.call(standIn, builder);

    const color = live(new Vector3(), (material, reuse) =>
      material.lights ? reuse.setFromColor(material.color) : encodedColor(material.color, reuse),
    ) as Vec3;
    const gathered = this.lights ? diffuseColor.xyz : encode(diffuseColor.xyz);
    diffuseColor.assign(vec4(this.colorNode ? gathered : gathered.mul(texel.xyz).mul(color), diffuseColor.w));
  }

  override setupLighting(builder: NodeBuilder): Node {
    const formula = live(new Vector4(), (material, reuse) => packFormula(material.formula, reuse)) as Vec4;
    const intensity = liveFloat((material) => material.intensity);
    const ceiling = liveFloat(ceilingOf);
    if (this.lights)
      return fadeLight(vec3(super.setupLighting(builder) as Vec3), formula, intensity, ceiling);

    const toLight = live(new Vector3(), (material, reuse) =>
      reuse.copy(material.lightDirection).normalize().negate(),
    );
    const inView = cameraViewMatrix.mul(vec4(toLight as Vec3, 0)).xyz;
    const facing = dot(inView, normalView).div(inView.length().max(1e-15)).saturate();
    const light = facing
      .mul(liveFloat((material) => material.lightPower))
      .add(liveFloat((material) => material.lightAmbient));
    return decode(min(fade(diffuseColor.xyz.mul(light).toVar(), formula, intensity), ceiling).toVar());
  }

  protected optionChanged(name: string): void {
    if (name === "lights" || name === "map") this.needsUpdate = true;
  }
}
