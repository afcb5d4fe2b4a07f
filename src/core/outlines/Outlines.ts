import type { Camera, Fog, FogExp2, Object3D, PerspectiveCamera, Scene, Texture } from "three";
import {
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  MathUtils,
  NearestFilter,
  RedFormat,
  RenderTarget,
  RGBAFormat,
  UnsignedInt248Type,
  UnsignedIntType,
  Vector4,
} from "three";
import { withoutGreyscale } from "../handles/withoutGreyscale.js";
import type { Override } from "../overrides.js";
import { withOverrides } from "../overrides.js";
import type { PassInput, PassView } from "../passes/ViewportTable.js";
import { UniformLayout } from "../UniformLayout.js";
import type { DepthFormat } from "./depthCamera.js";
import { depthCameraFor, describeDepth, pushNearPlane } from "./depthCamera.js";
import type { HookMuting } from "./HookMuting.js";
import { farthestNearPlane, showSolidsOnly } from "./solids.js";

// For each view, the depth of the solid meshes is rendered again, with a margin around the view. Four stages follow.
// "edges" marks each boundary between two pixels that is a silhouette or a crease, and "trace" cleans up those marks.
// "rows" finds the nearest mark in each row, and "columns" the nearest of those, whose distance gives a pixel its ink.

export const stages = ["edges", "trace", "rows", "columns"] as const;
export type Stage = (typeof stages)[number];

type Two = readonly [number, number];
type Three = readonly [number, number, number];
type Four = readonly [number, number, number, number];

/** Lengths are in pixels of the depth target. */
export const outlineLayout = new UniformLayout({
  /** A height is `(depth - x) * y`. It is the inverse view depth, or the view z, and so is linear across a flat face. */
  toHeight: [0, 1] as Two,
  /** The exponent, the scale and the offset of `DepthFormat`. The exponent is 0 unless depth is logarithmic. */
  logarithm: [0, 1, 0] as Three,
  /** Converts a fragment coordinate to the x and y of its ray at a view depth of 1, with a scale in xy and an offset in zw. */
  toRay: [1, 1, 0, 0] as Four,
  isPerspective: 1,
  /** The depth where nothing was drawn. */
  emptyDepth: 1,
  /** The distance between two unit normals that differ by `outlineAngle`. */
  creaseChord: 0,
  /** The height of the lowest step that is drawn, in pixel widths. It is as steep as a crease of `outlineAngle`. */
  minStep: 1,
  /** A shorter line is a speck. */
  minLength: 1,
  /** The near and far distances of linear fog, and the density of exponential fog. */
  fog: [0, 0, 0] as Three,
  /** The corners of the frame. Edges beyond them are not drawn. */
  frameBounds: [0, 0, 0, 0] as Four,
  /** The depth target's pixels per pixel of the frame. */
  scale: 1,
  /** The depth target's corner, in pixels of the frame. */
  origin: [0, 0] as Two,
  /** Shifts the marks of aliased lines, so that no pixel centre lies exactly on a border, which would change the width. */
  markBias: [0, 0] as Two,
  /** The width of a line's anti-aliased border, and the farthest that a mark can add ink. */

  softness: 1,
  reach: 1,
});

/** The constants of the edge test, shared by GLSL and TSL. */
export const outlineConstants = {
  /** The rounding error of a stored depth: two steps of a 24-bit buffer. */
  depthError: 1.2e-7,
  /** The most uncertainty that small faces give a normal. A sharp edge is drawn however rough the surface is. */
  maxRoughness: 0.08,
  /** A step this many times the lowest is a clear silhouette. */
  clearStep: 8,
  /** The least length of any line. */
  pinholeLength: 4,
  /** A mark extends this far in y. Without that, an aliased diagonal of two pixels would be more than half a pixel too thin. */
  markExtent: 0.07,
} as const;

/** Up to this short side, smooth lines use a depth target of twice the resolution, if every GPU allows its size. */
const [maxSupersampledSide, maxTextureSize] = [1080, 8192];
/** The edge test reads this many pixels beyond a boundary. */
const edgeTestReach = 3;
/** A speck is under this many pixels of a frame whose short side is 720, but a line is traced no farther than `maxTrace`. */
const [speckLength, maxTrace] = [6, 11];

/** The members of both renderers that outlines use. */
export interface OutlineRenderer {
  autoClear: boolean;
  autoClearDepth: boolean;
  autoClearStencil: boolean;
  xr: { enabled: boolean };
  info: { autoReset: boolean };
  render(scene: Object3D, camera: Camera): unknown;
}

export interface OutlineStyle {
  /** In pixels. */
  width: number;
  angle: number;
  isSmooth: boolean;
}

const createTarget = (format: typeof RedFormat | typeof RGBAFormat): RenderTarget =>
  new RenderTarget(1, 1, { format, depthBuffer: false, minFilter: NearestFilter, magFilter: NearestFilter });

/** Draws a scene's outlines into a texture of the frame's size. Each renderer has a subclass with its shaders. */
export abstract class Outlines<Renderer extends OutlineRenderer = OutlineRenderer> {
  readonly uniforms = outlineLayout.pack({});
  /** The target of each stage. The last one has the ink, from 0 to 1. */
  readonly targets: Record<Stage, RenderTarget> = {
    edges: createTarget(RGBAFormat),
    trace: createTarget(RGBAFormat),
    rows: createTarget(RGBAFormat),
    columns: createTarget(RedFormat),
  };
  protected readonly depthTarget: RenderTarget = createTarget(RedFormat);
  /** 1 if a fragment's y runs up, and -1 if it runs down. */
  protected abstract readonly ySign: number;

  constructor(hasStencil: boolean, isReversed: boolean) {
    const depthTexture = new DepthTexture(
      1,
      1,
      isReversed ? FloatType : hasStencil ? UnsignedInt248Type : UnsignedIntType,
    );
    if (hasStencil && !isReversed) depthTexture.format = DepthStencilFormat;
    Object.assign(this.depthTarget, {
      depthBuffer: true,
      stencilBuffer: hasStencil && !isReversed,
      depthTexture,
    });
  }

  render(
    renderer: Renderer,
    scene: Object3D,
    input: PassInput,
    views: readonly PassView[],
    style: OutlineStyle,
  ): void {
    const { targets, depthTarget } = this;
    // An anti-aliased line of one pixel would turn grey wherever it lies between two pixels.
    const width = style.isSmooth ? Math.max(style.width, 1.4) : Math.round(style.width);
    const margin = Math.ceil(width / 2) + 2 + edgeTestReach + maxTrace;
    // One size serves every view, so that no target is reallocated within a frame.
    const [areaWidth, areaHeight] = (["width", "height"] as const).map(
      (side) => Math.max(...views.map(({ visible }) => visible[side])) + 2 * margin,
    );
    const shortSide = Math.min(views[0].wholeFrame.width, views[0].wholeFrame.height);
    const canSupersample =
      shortSide <= maxSupersampledSide && 2 * Math.max(areaWidth, areaHeight) <= maxTextureSize;
    const scale = style.isSmooth && canSupersample ? 2 : 1;
    for (const target of [depthTarget, targets.edges, targets.trace])
      target.setSize(scale * areaWidth, scale * areaHeight);
    targets.rows.setSize(areaWidth, scale * areaHeight);
    targets.columns.setSize(input.width, input.height);

    const { near = 1e18, far = 2e18, density = 0 } = ((scene as Scene).fog ?? {}) as Partial<Fog & FogExp2>;
    const creaseChord = 2 * Math.sin(MathUtils.degToRad(style.angle / 2));
    const softness = style.isSmooth ? scale : 1e-3;
    outlineLayout.pack(
      {
        creaseChord,
        minStep: Math.max(1.2 * creaseChord, 0.1),
        minLength: MathUtils.clamp(
          (speckLength * scale * shortSide) / 720,
          outlineConstants.pinholeLength,
          maxTrace,
        ),
        fog: [near, Math.max(far, near + 1e-6 * Math.abs(near) + 1e-9), density],
        scale,
        softness,
        markBias: style.isSmooth ? [0, 0] : [0.2, 0.04 * this.ySign],
        // Without the extra hundredth, rounding to 8 bits could leave a hole in a line of one pixel.
        reach: (scale * width + softness + 0.01) / 2,
      },
      this.uniforms,
    );

    for (const view of views) {
      const { x, y } = view.visible;
      if (view.camera && view.visible.width > 0 && view.visible.height > 0) {
        const area = new Vector4(x - margin, y - margin, areaWidth, areaHeight);
        this.renderDepth(renderer, scene, depthCameraFor(view.camera, view.viewport, area));
        this.drawStages(renderer, view, area, scale);
      }
    }
  }

  dispose(): void {
    for (const target of [this.depthTarget, ...Object.values(this.targets)]) target.dispose();
  }

  protected abstract readonly mutingOf: (renderer: Renderer) => HookMuting;

  protected abstract depthFormatOf(renderer: Renderer, camera: PerspectiveCamera): DepthFormat;

  /** Binds the depth target and calls `render`, with the renderer's shadow updates and the background turned off. */
  protected abstract withDepthTarget(
    renderer: Renderer,
    scene: Scene,
    override: Override,
    render: () => void,
  ): void;

  protected abstract drawStage(renderer: Renderer, stage: Stage): void;

  /** Returns the texture that a stage reads. */
  protected sourceOf(stage: Stage): Texture {
    const previous = stages[stages.indexOf(stage) - 1];
    return previous ? this.targets[previous].texture : (this.depthTarget.depthTexture as Texture);
  }

  private renderDepth(renderer: Renderer, scene: Object3D, camera: Camera): void {
    const format = this.depthFormatOf(renderer, camera as PerspectiveCamera);
    withOverrides((override) => {
      pushNearPlane(camera, farthestNearPlane(showSolidsOnly(scene, override), camera), format);
      override(renderer.xr, { enabled: false });
      override(renderer.info, { autoReset: false });
      override<OutlineRenderer>(renderer, {
        autoClear: true,
        autoClearDepth: true,
        autoClearStencil: true,
      });
      this.withDepthTarget(renderer, scene as Scene, override, () =>
        this.mutingOf(renderer).muteDuring(camera, this.depthTarget, () =>
          withoutGreyscale(() => renderer.render(scene, camera)),
        ),
      );
    });
    outlineLayout.pack(describeDepth(camera, format, this.depthTarget.viewport, this.ySign), this.uniforms);
  }

  private drawStages(renderer: Renderer, view: PassView, area: Vector4, scale: number): void {
    const { columns } = this.targets;
    const toFragments = ({ x, y, width, height }: Vector4): Vector4 =>
      new Vector4(x, this.ySign > 0 ? y : columns.height - y - height, width, height);
    const [corner, frame] = [area, view.wholeFrame].map(toFragments);
    const [left, bottom] = [scale * (frame.x - corner.x), scale * (frame.y - corner.y)];
    outlineLayout.pack(
      {
        frameBounds: [left, bottom, left + scale * frame.width, bottom + scale * frame.height],
        origin: [corner.x, corner.y],
      },
      this.uniforms,
    );
    columns.viewport.copy(toFragments(view.visible));
    withOverrides((override) => {
      override<OutlineRenderer>(renderer, { autoClear: false });
      for (const stage of stages) this.drawStage(renderer, stage);
    });
  }
}
