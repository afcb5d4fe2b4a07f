import type { Camera, Object3D } from "three";
import { type NoirProperties, passOptions } from "../look/options.js";
import type { LookBackend, LookMethods, Unproxied } from "../look/withLook.js";
import { unproxied, withLook } from "../look/withLook.js";
import type { ConvertColors, LUTOptions } from "../lut.js";
import { renderLUT } from "../lut.js";
import { requireScene } from "../messages.js";
import { objectsOption } from "../ObjectSet.js";
import type { Input, OptionsOf } from "../options/validators.js";
import { type OptionTable, validateNumber } from "../options/validators.js";
import { checkOptions } from "../options/withOptions.js";
import type { TileRenderer } from "../stills/renderStill.js";
import { renderStill } from "../stills/renderStill.js";
import type { StillOptions } from "../stills/StillOptions.js";
import { checkStill } from "../stills/StillOptions.js";
import { renderSVG } from "../svg/renderSVG.js";
import type { KeepObjectsProperty } from "./KeptObjects.js";
import type { ResolvedLook } from "./PassPart.js";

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
  keepObjects: objectsOption,
};

/** Draws a scene through the look, on one kind of renderer. */
export interface SceneRenderer extends LookBackend<NoirProperties> {
  /** The default of the `samples` option. */
  readonly defaultSamples: number;
  render(scene: Object3D, camera: Camera): void;
  /** Returns a second pass on the same renderer, for a still. */
  createTileRenderer(options: NoirRendererProperties): TileRenderer;
  readonly convertColors: ConvertColors;
  readonly currentLook: ResolvedLook;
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
    requireScene(scene, camera);
    this.backend().render(scene, camera);
  }

  /**
   * Renders a picture of any size, as a canvas of that size would show it. The camera keeps its vertical field of view. The
   * renderer, its canvas and the camera are left unchanged.
   * @example
   * const still = await noir.renderStill(scene, camera, { width: 7016, height: 4961 });
   * const file = await still.convertToBlob();
   */
  async renderStill(scene: Object3D, camera: Camera, options: StillOptions): Promise<OffscreenCanvas> {
    checkStill(scene, camera, options);
    const tiles = this.backend().createTileRenderer(this.copyLook());
    try {
      return await renderStill(tiles, scene, camera, options);
    } finally {
      tiles.dispose();
    }
  }

  /**
   * Returns the text of an SVG file with the outlines that a still of this size would show, as stroked paths.
   * @example
   * const file = new File([await noir.renderSVG(scene, camera, { width: 2000, height: 1400 })], "drawing.svg");
   */
  async renderSVG(scene: Object3D, camera: Camera, options: StillOptions): Promise<string> {
    checkStill(scene, camera, options);
    const tiles = this.backend().createTileRenderer(checkOptions(noirRendererOptions, { samples: 0 }));
    try {
      return await renderSVG(tiles, scene, camera, this.copyLook(), options);
    } finally {
      tiles.dispose();
    }
  }

  /**
   * Returns the look as the text of a `.cube` file, for a video editor or three's `LUTPass`. The table maps sRGB to sRGB. It
   * has the steps that depend on a pixel's colour alone, and so no vignette, grain, glow, pattern or outlines.
   * @example
   * const file = new File([await noir.renderLUT()], "noir.cube");
   */
  async renderLUT(options: LUTOptions = {}): Promise<string> {
    return renderLUT(this.backend().convertColors, this.copyLook(), options);
  }

  protected onOptionsChange(): void {
    this.samples ??= this.backend().defaultSamples;
  }

  /** An export works on a copy of the look, so frames that are rendered meanwhile do not disturb it. */
  private copyLook(): NoirRendererProperties {
    const look = checkOptions<NoirRendererProperties>(noirRendererOptions, this);
    return { ...look, formula: this.backend().currentLook.formula };
  }
}
