import { type IUniform, type Material, Vector4, type WebGLRenderer } from "three";
import { DrawState } from "../../core/handles/DrawState.js";
import type { UniformSource } from "../../core/UniformBlock.js";
import { forceUniformUpload, uploadUniform } from "../internals/draws.js";

/** One state serves all patched materials, and is filled in before each draw. */
export const drawState = /* @__PURE__ */ new DrawState((view) => view.maxValue === 1 && !view.isLinear);

/** These change with the camera, and three then uploads all uniforms by itself. shaders/place.glsl uses them. */
export const viewUniforms = {
  noirIsPerspective: { value: 1 },
  noirToDevice: { value: /* @__PURE__ */ new Vector4() },
};

/** A uniform that follows one part of the draw state. */
class DrawUniform implements IUniform {
  value: unknown;
  private source: UniformSource | undefined;
  private revision = 0;

  constructor(
    readonly name: string,
    private readonly getSource: () => UniformSource,
    readonly isTexture = false,
  ) {
    this.update();
  }

  /** Returns whether the value has changed. */
  update(): boolean {
    const source = this.getSource();
    if (source === this.source && source.revision === this.revision) return false;
    this.source = source;
    this.revision = source.revision;
    this.value = source.data;
    return true;
  }
}

const createTable = (): DrawUniform[] => [
  new DrawUniform("noirDraw", () => drawState.draw),
  new DrawUniform("noirFormula", () => drawState.formula),
  new DrawUniform("noirLook", () => drawState.look),
  new DrawUniform("noirRegion", () => drawState.region.uniforms),
  new DrawUniform("noirShapes", () => drawState.region.shapes),
  new DrawUniform("noirMask", () => drawState.region.mask, true),
  new DrawUniform("noirInstances", () => drawState.instances, true),
];
const table = /* @__PURE__ */ createTable();

/** Brings the uniforms up to the draw state. `repeated` is the draw's material, if the last draw had it too. */
export function updateDrawUniforms(renderer: WebGLRenderer, repeated: Material | undefined): void {
  for (let i = 0; i < table.length; i++) {
    const uniform = table[i];
    if (!uniform.update() || !repeated) continue;
    if (uniform.isTexture) forceUniformUpload(renderer);
    else uploadUniform(renderer, repeated, uniform.name, uniform.value);
  }
}

/** These may be a ShaderMaterial's own uniforms. Not being enumerable keeps ours out of toJSON and clone. */
export function addDrawUniforms(uniforms: Record<string, IUniform>): void {
  for (const [name, value] of [
    ...table.map((each) => [each.name, each] as const),
    ...Object.entries(viewUniforms),
  ]) {
    Object.defineProperty(uniforms, name, { value, configurable: true, writable: true });
  }
}
