import { LessDepth, LessEqualDepth, NormalBlending } from "three";
import type { Overrides } from "../internals/standIns.js";
import { constantOverrides, StandIns } from "../internals/standIns.js";
import { isGlass } from "../solids.js";

const blended = constantOverrides({
  transparent: true,
  blending: NormalBlending,
  alphaToCoverage: false,
  forceSinglePass: true,
});
const depthOnly = constantOverrides({ colorWrite: false, stencilWriteMask: 0, lights: false });

/** The stand-ins for the two draws of a ghost's surface. */
export interface LayerStandIns {
  depth: StandIns;
  color: StandIns;
}

/** The stand-ins of one kind of renderer, which may need some overrides of its own on all of them. */
export class GhostStandIns {
  /**
   * The depth is written one step too far, and the colour only where it is nearer than that. The colour writes its own
   * depth, so a second face in the very same plane is not blended again.
   */
  readonly exact: LayerStandIns;
  /** For shaders and depth buffers on which a polygon offset has no effect, or the opposite one. */
  readonly lenient: LayerStandIns;
  readonly faded: StandIns;

  constructor(common: Overrides = {}) {
    const offset: Overrides = {
      polygonOffset: () => true,
      polygonOffsetFactor: (source) => (source.polygonOffset ? source.polygonOffsetFactor : 0),
      polygonOffsetUnits: (source) => (source.polygonOffset ? source.polygonOffsetUnits : 0) + 1,
    };
    this.exact = {
      depth: new StandIns("ghost depth", { ...common, ...depthOnly, ...offset }),
      color: new StandIns("ghost color", { ...common, ...blended, depthFunc: () => LessDepth }),
    };
    this.lenient = {
      depth: new StandIns("ghost depth", { ...common, ...depthOnly }),
      color: new StandIns("ghost color", { ...common, ...blended, depthFunc: () => LessEqualDepth }),
    };
    // Glass keeps its depth. A line or a point must not hide the ghost behind it.
    this.faded = new StandIns("faded", {
      ...common,
      ...blended,
      depthWrite: (source) => source.depthWrite && isGlass(source),
    });
  }
}
