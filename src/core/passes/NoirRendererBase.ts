import type { Camera, Object3D } from "three";
import { type NoirProperties, passOptions } from "../look/options.js";
import type { LookBackend, LookMethods, Unproxied } from "../look/withLook.js";
import { unproxied, withLook } from "../look/withLook.js";
import type { Input, OptionsOf } from "../options/validators.js";
import { type OptionTable, validateNumber } from "../options/validators.js";
import { type KeepObjectsProperty, keepObjectsOption } from "./KeptObjects.js";

export interface NoirRendererProperties extends NoirProperties, KeepObjectsProperty {
  /** MSAA samples for the scene, 0 to 32. Default 4 if the renderer has `antialias`, else 0. */
  get samples(): number;
  set samples(value: Input<number>);
}

/** The options of `NoirRenderer`: the look, the scene's MSAA, and the objects to keep in colour. */
export interface NoirRendererOptions extends OptionsOf<NoirRendererProperties> {}

const noirRendererOptions: OptionTable = {
  ...passOptions,
  samples: { default: null, validate: validateNumber, range: [0, 32], nullable: true },
  keepObjects: keepObjectsOption,
};

/** Draws a scene through the look, on one kind of renderer. */
export interface SceneRenderer extends LookBackend<NoirProperties> {
  /** The default of the `samples` option. */
  readonly defaultSamples: number;
  render(scene: Object3D, camera: Camera): void;
}

const Base: new () => NoirRendererProperties & LookMethods<NoirRendererOptions> =
  withLook<NoirRendererProperties>(noirRendererOptions);

/** The options and methods of both `NoirRenderer` classes. */
export class NoirRendererBase extends Base {
  private readonly backend: Unproxied<SceneRenderer>;

  constructor(
    createBackend: (options: NoirRendererProperties) => SceneRenderer,
    options?: NoirRendererOptions,
  ) {
    super();
    this.backend = unproxied(createBackend(this));
    this.samples = this.backend().defaultSamples;
    this.setValues(options);
  }

  /** Renders a scene with the look. Call it in place of `renderer.render`: it uses the same target, viewport and scissor. */
  render(scene: Object3D, camera: Camera): void {
    this.backend().render(scene, camera);
  }

  protected onOptionsChange(): void {
    this.samples ??= this.backend().defaultSamples;
  }
}
