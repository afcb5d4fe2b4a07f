import {
  BackSide,
  Color,
  Material,
  Matrix3,
  type NormalMapTypes,
  ShaderMaterial,
  TangentSpaceNormalMap,
  type Texture,
  Vector2,
  Vector3,
} from "three";
import ownLightFragment from "../../shaders/material.frag?raw";
import shared from "../../shaders/material.glsl?raw";
import ownLightVertex from "../../shaders/material.vert?raw";
import channels from "../../shaders/steps/channels.glsl?raw";
import hues from "../../shaders/steps/hues.glsl?raw";
import linearLight from "../../shaders/steps/linearLight.glsl?raw";
import oklab from "../../shaders/steps/oklab.glsl?raw";
import { convertMaterial, loadMaterial, saveOptions } from "../core/material/conversions.js";
import {
  changesShader,
  type GreyscaleMaterialOptions,
  hasUntaggedMap,
  mapNames,
  maxValueOf,
} from "../core/material/options.js";
import { withMaterialOptions } from "../core/material/withMaterialOptions.js";
import { needsWebGL, warn } from "../core/messages.js";
import type { Constructor } from "../core/options/withOptions.js";
import { colorToSRGB } from "../core/srgb.js";
import { formulaSteps } from "../core/steps/formula.js";
import { noFrame } from "../core/steps/Step.js";
import { highPrecision, joinLines, liveUniform } from "./glsl.js";
import { lambertShader, lambertUniforms, markAsLambert, onNodeBuild } from "./internals/portedMaterial.js";
import { lookFunction, stepFunctions, valuesOf } from "./lookShader.js";

/** The material includes every kind of formula, so that changing the formula never compiles a shader. */
const sources: Record<string, string> = { hues, linearLight, oklab, channels };
const greyLibrary = joinLines(
  stepFunctions(formulaSteps, ({ name }) => sources[name]),
  lookFunction(formulaSteps),
);

const Base = /* @__PURE__ */ withMaterialOptions(
  ShaderMaterial as typeof ShaderMaterial & Constructor<{ readonly type: "GreyscaleMaterial" }>,
);

/**
 * A material that lights a texture with one diffuse and one ambient light, and then converts it to grey. It is a port
 * of a classic Direct3D 9 effect.
 * @example
 * mesh.material = new GreyscaleMaterial({ map: texture, lightDirection: [-1, -1, -1] });
 */
export class GreyscaleMaterial extends Base {
  /** A flag for type checks, like three's `isMeshBasicMaterial`. */
  readonly isGreyscaleMaterial = true;
  /** @internal Typed on the base, since three 0.170's types make it an accessor. */
  override readonly type = "GreyscaleMaterial";
  /** Shades each triangle as a flat face. Default `false`. */
  flatShading = false;
  /** Whether `normalMap` is in tangent space or in object space. Default `TangentSpaceNormalMap`. */
  normalMapType: NormalMapTypes = TangentSpaceNormalMap;

  /**
   * Creates a `GreyscaleMaterial` from a built-in material. It shares the maps, copies the common properties, and
   * leaves the source unchanged.
   * @example
   * mesh.material = GreyscaleMaterial.from(mesh.material, { lights: true });
   */
  static from(source: Material, options?: GreyscaleMaterialOptions): GreyscaleMaterial {
    return convertMaterial(source, new GreyscaleMaterial(), options);
  }

  // react-three-fiber reads the default of a removed prop from a new instance, if the constructor's `length` is 0.
  constructor(options: GreyscaleMaterialOptions = {}) {
    super({ fog: true, clipping: true, toneMapped: false, forceSinglePass: false });
    this.uniforms = { ...lambertUniforms(), ...this.ownUniforms() };
    this.selectShader();
    onNodeBuild(this, () => warn(needsWebGL("GreyscaleMaterial", "GreyscaleNodeMaterial")));
    this.setValues(options);
  }

  /** Copies all options from another material. */
  override copy(source: GreyscaleMaterial): this {
    // The built-in uniforms read from this material, so only uniforms that the user added are copied.
    const { uniforms } = this;
    super.copy(source);
    this.uniforms = Object.assign(uniforms, { ...this.uniforms, ...uniforms });
    this.flatShading = source.flatShading;
    this.normalMapType = source.normalMapType;

    return this;
  }

  /** Serialises the options without any shader text, so that the JSON loads in any later version. */
  override toJSON(meta?: Parameters<ShaderMaterial["toJSON"]>[0]): ReturnType<ShaderMaterial["toJSON"]> {
    return {
      ...Material.prototype.toJSON.call(this, meta),
      greyscale: saveOptions(this),
    } as unknown as ReturnType<ShaderMaterial["toJSON"]>;
  }

  /** Loads what `toJSON` stored. `textures` maps UUIDs to textures, as for `MaterialLoader`. */
  override fromJSON(json: object, textures: Record<string, Texture> = {}): this {
    loadMaterial(this, json, textures);
    return this;
  }

  protected onOptionsChange(names: string[]): void {
    if (names.includes("lights")) this.selectShader();
    if (changesShader(names)) this.needsUpdate = true;
  }

  private selectShader(): void {
    const { vertexShader, fragmentShader } = this.lights
      ? lambertShader(
          "linearTexel",
          "beforeFog(litColor(gl_FragColor.rgb))",
          "greyOutput(afterFog(gl_FragColor.rgb))",
        )
      : { vertexShader: ownLightVertex, fragmentShader: ownLightFragment };
    this.vertexShader = joinLines(highPrecision, vertexShader);
    this.fragmentShader = joinLines(highPrecision, greyLibrary, shared, fragmentShader);
    markAsLambert(this, this.lights);
  }

  private ownUniforms(): ShaderMaterial["uniforms"] {
    const [toLight, noTransform, emissive, normalScale] = [
      new Vector3(),
      new Matrix3(),
      new Color(),
      new Vector2(),
    ];
    const transformOf = (map: Texture | null): Matrix3 => {
      if (map?.matrixAutoUpdate) map.updateMatrix();
      return map?.matrix ?? noTransform;
    };
    const maps = mapNames.flatMap((name) => [
      [name, liveUniform(() => this[name])],
      [`${name}Transform`, liveUniform(() => transformOf(this[name]))],
    ]);
    const formula = formulaSteps.map((step) => {
      const values = step.layout.pack({});
      return [valuesOf(step), liveUniform(() => step.layout.pack(step.uniforms(this, noFrame), values))];
    });
    return {
      ...Object.fromEntries([...formula, ...maps]),
      emissive: liveUniform(() => emissive.copy(this.emissive).multiplyScalar(this.emissiveIntensity)),
      normalScale: liveUniform(() =>
        normalScale.copy(this.normalScale).multiplyScalar(this.side === BackSide ? -1 : 1),
      ),
      mapIsUntagged: liveUniform(() => hasUntaggedMap(this)),
      sRGBColor: liveUniform(() => colorToSRGB(this.color)),
      opacity: liveUniform(() => this.opacity),
      alphaTest: liveUniform(() => this.alphaTest),
      toLight: liveUniform(() => toLight.copy(this.lightDirection).normalize().negate()),
      lightPower: liveUniform(() => this.lightPower),
      lightAmbient: liveUniform(() => this.lightAmbient),
      intensity: liveUniform(() => this.intensity),
      maxValue: liveUniform(() => maxValueOf(this)),
    };
  }
}
