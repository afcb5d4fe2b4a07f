import type { Object3D } from "three";
import { type PackedFormula, packFormula } from "../formulas/PackedFormula.js";
import { shaderTiers } from "../look/constants.js";
import type { Frame } from "../look/Frame.js";
import { Look } from "../look/Look.js";
import { warnOnce } from "../messages.js";
import { PackedRegion, type RegionView } from "../regions/PackedRegion.js";
import { isMask, isNode } from "../regions/region.js";
import type { HandleClass } from "./Handle.js";
import { InstanceIntensities } from "./InstanceIntensities.js";
import type { GreyscaleHandle } from "./options.js";

/** The parts of the shader that a handle can need beyond the plain grey, as bits. */
export const features = { look: 1, region: 2, mask: 4 } as const;

/** One camera's draws to one target. */
export interface View extends RegionView {
  /** Differs from that of every other view, past or present. */
  readonly id: number;
  readonly frame: Frame;
  readonly filmFrame: number;
  /** The largest value that the target can show. */
  readonly maxValue: number;
  /** Whether the target takes linear values, rather than sRGB. */
  readonly isLinear: boolean;
}

export interface HandleOwner {
  onFeatureAdded(handle: HandleState): void;
  onDispose(handle: HandleState): void;
}

let lastId = 0;
/** For views, handles and their revisions. */
export const uniqueId = (): number => ++lastId;

/** A draw applies `intensity` itself, and the other two need the whole frame. */
const notInLook = ["intensity", "glow", "structure"];

/** What the renderers read of a handle, ready for each draw. */
export class HandleState {
  /** Tells handles apart, even through a proxy. */
  readonly id = uniqueId();
  readonly options: GreyscaleHandle;
  /** Changes with any option, and is never that of another handle. */
  revision = uniqueId();
  /** A feature stays once its option has been named, so that no later value recompiles. */
  features = 0;
  intensity: number;
  formula: PackedFormula;
  /** Set while there is a look, or a region, to apply. */
  look: Look | undefined;
  region: PackedRegion | undefined;
  instances: InstanceIntensities | undefined;
  private viewId = 0;

  constructor(
    readonly root: Object3D,
    private readonly owner: HandleOwner,
    Handle: HandleClass,
  ) {
    this.options = new Handle(this);
    this.intensity = this.options.intensity;
    this.formula = packFormula(this.options.formula);
  }

  /** A background lies outside every region. */
  get backgroundIntensity(): number {
    return this.region && !this.options.regionInvert ? 0 : this.intensity;
  }

  /** Whether a flat colour takes more than the formula. Call `update` first. */
  get hasFilmLook(): boolean {
    return this.look !== undefined && !this.look.isNeutral;
  }

  get fitsFastPath(): boolean {
    return this.formula.isDotProduct && (this.look?.tier ?? 0) <= shaderTiers.monochrome;
  }

  /** Reads what may have been edited in place, once for each view. */
  update(view: View): void {
    if (view.id === this.viewId) return;
    this.viewId = view.id;
    this.look?.update(view.frame, view.filmFrame, this.formula);
    this.region?.update(this.options, view);
  }

  ensureInstances(): InstanceIntensities {
    this.instances ??= new InstanceIntensities(this.root);
    return this.instances;
  }

  /** Intensities per instance belong to the root alone, not to the meshes below it. */
  instancesOf(object: Object3D): InstanceIntensities | undefined {
    return this.instances && object.id === this.root.id ? this.instances : undefined;
  }

  onOptionSet(name: string): void {
    this.revision = uniqueId();
    this.viewId = 0;
    if (name === "intensity") this.intensity = this.options.intensity;
    else if (name === "formula") this.formula = packFormula(this.options.formula);
    else if (name.startsWith("region")) this.onRegionSet(name);
    else this.onLookSet(name);
  }

  dispose(): void {
    this.instances?.dispose();
    this.owner.onDispose(this);
  }

  private onRegionSet(name: string): void {
    const { region } = this.options;
    this.region = region ? (this.region ?? new PackedRegion()) : undefined;
    this.addFeatures(features.region | (isMask(region) ? features.mask : 0));
    // Each node makes a shader of its own.
    if (name === "region" && isNode(region)) this.owner.onFeatureAdded(this);
  }

  private onLookSet(name: string): void {
    if ((name === "glow" || name === "structure") && this.options[name] !== 0) {
      warnOnce(
        this,
        "applyGreyscale ignores glow and structure, which need the whole frame. Use a pass for them.",
      );
    }
    this.look ??= new Look(this.options, notInLook);
    this.look.needsUpdate = true;
    this.addFeatures(features.look);
  }

  private addFeatures(wanted: number): void {
    if ((this.features & wanted) === wanted) return;
    this.features |= wanted;
    this.owner.onFeatureAdded(this);
  }
}
