import type { IUniform, Material, Texture, WebGLRenderer } from "three";
import { Encoding } from "../../core/Encoding.js";
import { DrawState, gradeLayout } from "../../core/handles/DrawState.js";
import { passGrade } from "../../core/handles/grades.js";
import type { MaterialRecipe } from "../../core/handles/MaterialRecipe.js";
import { followsSurface } from "../../core/handles/surfaceSpace.js";
import { viewLayout } from "../../core/handles/ViewState.js";
import { setHidden } from "../../core/hiddenProperty.js";
import type { Recipe } from "../../core/Recipe.js";
import { emptyRecipe } from "../../core/Recipe.js";
import { stepsIn } from "../../core/steps/order.js";
import { forceUniformUpload, uploadUniform } from "../internals/draws.js";
import { addPrefix } from "../internals/patchShader.js";
import { textureOf, valuesOf } from "../lookShader.js";
import { ofGrade } from "./handleShader.js";

/** The state that all patched materials read. It is updated before each draw. */
export const drawState = new DrawState();

/** A uniform that mirrors one part of the draw state. It keeps a copy of the value, so that it can detect changes. */
export class DrawUniform implements IUniform {
  value: Float32Array | Texture | null;

  constructor(
    readonly name: string,
    private readonly read: () => Float32Array | Texture | null,
  ) {
    const value = read();
    this.value = value instanceof Float32Array ? value.slice() : null;
  }

  /** Reads the current value, and returns whether it has changed. */
  update(): boolean {
    const { value } = this;
    const wanted = this.read();
    if (!(wanted instanceof Float32Array)) {
      this.value = wanted;
      return wanted !== value;
    }
    let hasChanged = false;
    for (let i = 0; i < wanted.length; i++) {
      hasChanged ||= (value as Float32Array)[i] !== wanted[i];
      (value as Float32Array)[i] = wanted[i];
    }
    return hasChanged;
  }
}

const uniformsByName = new Map<string, DrawUniform>();

function uniform(name: string, read: () => Float32Array | Texture | null): DrawUniform {
  if (!uniformsByName.has(name)) uniformsByName.set(name, new DrawUniform(addPrefix(name), read));
  return uniformsByName.get(name) as DrawUniform;
}

function gradeUniforms(index: number, recipe: Recipe): (DrawUniform | false | undefined)[] {
  const grade = drawState.grades[index];
  const own = (name: string, read: () => Float32Array | Texture | null) =>
    uniform(ofGrade(name, index), read);
  return [
    own("noirGrade", () => grade.uniforms),
    ...stepsIn(recipe).flatMap((step) => [
      own(valuesOf(step), () => drawState.uniformsOf(index, step)),
      step.texture && own(textureOf(step), () => drawState.textureOf(index, step)),
    ]),
    recipe.has("region") && own("noirRegion", () => grade.region.uniforms),
    recipe.has("region") && own("noirRegionSpheres", () => grade.region.spheres),
    recipe.has("planar") && own("noirRegionPlanar", () => grade.region.planar),
    recipe.has("mask") && own("noirRegionMask", () => grade.region.mask),
  ];
}

/** Returns the uniforms of a shader with this recipe. */
export function drawUniformsOf(recipe: MaterialRecipe): DrawUniform[] {
  return [
    uniform("noirView", () => drawState.view?.uniforms ?? viewLayout.defaults),
    recipe.has("primaries") &&
      uniform("noirPrimaries", () => (drawState.view?.encoding ?? Encoding.display).uniforms),
    followsSurface(recipe) && uniform("noirSurfaceSpace", () => drawState.surfaceUniforms),
    recipe.hasInAnyGrade("opacity") && uniform("noirFade", () => drawState.fadeUniforms),
    uniform("noirDraw", () => drawState.uniforms),
    uniform("noirInstances", () => drawState.instances?.texture ?? null),
    ...recipe.grades.flatMap(({ index, recipe: own }) => gradeUniforms(index, own)),
  ].filter((each) => each instanceof DrawUniform);
}

/**
 * Updates uniforms from the draw state. `repeated` is the draw's material if the previous draw used it too, in which
 * case three uploads nothing by itself.
 */
export function updateUniforms(
  renderer: WebGLRenderer,
  uniforms: readonly DrawUniform[],
  repeated: Material | undefined,
): void {
  for (const each of uniforms) {
    if (!each.update() || !repeated) continue;
    if (each.value instanceof Float32Array) uploadUniform(renderer, repeated, each.name, each.value);
    else forceUniformUpload(renderer);
  }
}

const [firstGrade, lastGrade] = /* @__PURE__ */ [0, passGrade].map(
  (index) => gradeUniforms(index, emptyRecipe)[0] as DrawUniform,
);

/** Uploads the intensity after `DrawState.repeat`, which changes nothing else. */
export function updateIntensity(renderer: WebGLRenderer, repeated: Material): void {
  const isPass = drawState.grades[passGrade].source !== undefined;
  const { name, value } = (isPass ? lastGrade : firstGrade) as DrawUniform & { value: Float32Array };
  const offset = gradeLayout.offsets.intensity;
  const intensity = drawState.grades[isPass ? passGrade : 0].uniforms[offset];
  if (value[offset] === intensity) return;
  value[offset] = intensity;
  uploadUniform(renderer, repeated, name, value);
}

/** Resets every uniform to its neutral value, which releases the last frame's objects. */
export function clearUniforms(): void {
  drawState.clear();
  for (const each of uniformsByName.values()) each.update();
}

/** Adds uniforms to a shader. They are not enumerable, so that a `ShaderMaterial`'s `toJSON` and `clone` skip them. */
export function addUniforms(target: Record<string, IUniform>, uniforms: readonly DrawUniform[]): void {
  for (const value of uniforms) setHidden(target, value.name, value);
}
