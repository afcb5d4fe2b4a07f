import { Matrix3, ShaderMaterial, type Texture, Vector3, Vector4 } from "three";
import { packFormula } from "../../core/formulas/formulas.js";
import {
  ceilingOf,
  copyMaterialOptions,
  type GreyscaleMaterialOptions,
  type GreyscaleMaterialProperties,
  hasUntaggedMap,
  materialOptions,
  setMaterialOptions,
} from "../../core/materialOptions.js";
import { needsWebGL, warn } from "../../core/messages.js";
import { withOptions } from "../../core/options/withOptions.js";
import { encodedColor } from "../../core/srgb.js";
import { lambertUniforms, markAsLambert } from "../internals/lambert.js";
import { onNodeBuild } from "../internals/nodeBuilder.js";
import { materialShader } from "../shaders.js";
import { liveUniform } from "../uniforms.js";
import { loadMaterial, saveMaterial } from "./storage.js";

const Base = /* @__PURE__ */ withOptions<GreyscaleMaterialProperties, typeof ShaderMaterial>(
  ShaderMaterial,
  materialOptions,
);

/** Diffuse and ambient light on a texture, then grey: a port of a classic Direct3D 9 effect. */
export class GreyscaleMaterial extends Base {
  readonly isGreyscaleMaterial = true;
  override readonly type = "GreyscaleMaterial";
  flatShading = false;

  constructor(options?: GreyscaleMaterialOptions) {
    super({ fog: true, clipping: true, toneMapped: false, forceSinglePass: false });
    this.uniforms = { ...lambertUniforms(), ...this.ownUniforms() };
    this.selectShader();
    onNodeBuild(this, () => warn(needsWebGL("GreyscaleMaterial", "GreyscaleNodeMaterial")));
    this.setValues(options);
  }

  override setValues(options?: GreyscaleMaterialOptions): void {
    setMaterialOptions(this, options, (values) => super.setValues(values));
  }

  override copy(source: GreyscaleMaterial): this {
    // Our uniforms read this material, so only those that the user added come across.
    const { uniforms } = this;
    super.copy(source);
    this.uniforms = Object.assign(uniforms, { ...this.uniforms, ...uniforms });
    this.flatShading = source.flatShading;
    copyMaterialOptions(this, source);
    return this;
  }

  /** Stores the options and no shader text, so that it loads into any later version. */
  override toJSON(meta?: Parameters<ShaderMaterial["toJSON"]>[0]): ReturnType<ShaderMaterial["toJSON"]> {
    return saveMaterial(this, meta) as ReturnType<ShaderMaterial["toJSON"]>;
  }

  /** Loads what `toJSON` stored. `textures` maps UUIDs to textures, as for `MaterialLoader`. */
  override fromJSON(json: object, textures: Record<string, Texture> = {}): this {
    loadMaterial(this, json, textures);
    return this;
  }

  protected optionChanged(name: string): void {
    if (name === "lights") this.selectShader();
    if (name === "lights" || name === "map") this.needsUpdate = true;
  }

  private selectShader(): void {
    Object.assign(this, materialShader(this.lights));
    markAsLambert(this, this.lights);
  }

  private ownUniforms(): ShaderMaterial["uniforms"] {
    const [color, toLight, formula, noTransform] = [
      new Vector3(),
      new Vector3(),
      new Vector4(),
      new Matrix3(),
    ];
    return {
      map: liveUniform(() => this.map),
      mapTransform: liveUniform(() => {
        if (this.map?.matrixAutoUpdate) this.map.updateMatrix();
        return this.map?.matrix ?? noTransform;
      }),
      mapIsUntagged: liveUniform(() => hasUntaggedMap(this)),
      encodedColor: liveUniform(() => encodedColor(this.color, color)),
      opacity: liveUniform(() => this.opacity),
      alphaTest: liveUniform(() => this.alphaTest),
      toLight: liveUniform(() => toLight.copy(this.lightDirection).normalize().negate()),
      lightPower: liveUniform(() => this.lightPower),
      lightAmbient: liveUniform(() => this.lightAmbient),
      formula: liveUniform(() => packFormula(this.formula, formula)),
      intensity: liveUniform(() => this.intensity),
      ceiling: liveUniform(() => ceilingOf(this)),
    };
  }
}
