import type { WebGLRenderer } from "three";
import type { CustomFormula } from "three-noir";
import type { Subject } from "../Subject.js";
import {
  comparedSettings,
  isAdaptive,
  isPrinted,
  type LookSettings,
  lookInUse,
  printSizeOf,
  type Settings,
  type Size,
  usesLook,
} from "../settings/settings.js";
import { CameraControls } from "./CameraControls.js";
import { DynamicResolution } from "./DynamicResolution.js";
import { LookBlend } from "./LookBlend.js";
import { SubjectRenderer } from "./SubjectRenderer.js";

/** More pixels than this would slow an integrated GPU. */
const pixelBudget = 2.4e6;
/** How long the adaptive formula may take to settle after a change. */
const settlingSeconds = 3;
/** The adaptive formula needs several frames, however slow they are. So a frame counts as this long at most. */
const longestFrameSeconds = 0.25;

export interface ViewerListener {
  onCameraMove(): void;
  /** Called before a frame. The listener may draw on the canvas, because the frame will cover it. */
  onBeforeFrame(): void;
  /** Called when the canvas shows the look, before the comparison is drawn over it. */
  onLookRendered(isStill: boolean): void;
  onFrameTime(milliseconds: number): void;
  /** Called when the picture starts or stops waiting for new shaders. */
  onWaiting(isWaiting: boolean): void;
  /** Called when the adaptive formula has settled. */
  onAdapted(): void;
  /** Called when the viewer turns animation off, which it does at most once. */
  onTooSlow(): void;
}

/** Keeps the canvas showing a subject. It draws only while something changes. */
export class Viewer {
  readonly controls: CameraControls;
  subjectRenderer: SubjectRenderer;
  /** Whether the subject moves, the grain renews and fades take time. */
  isAnimated = !matchMedia("(prefers-reduced-motion: reduce)").matches;

  /** The adaptive weights of the link that was opened, until the first change. */
  linkedWeights: CustomFormula | null;

  private readonly resolution = new DynamicResolution();
  private readonly blend = new LookBlend();
  private hasGivenUp = false;
  private clock = 0;
  private secondsSinceChange = 0;
  private isStale = true;
  private isEdited = true;
  /** Frames wait for this work: shaders that compile, or a still. */
  private pending: Promise<unknown> | undefined;
  /** When the last frame began, unless the viewer has been idle since. */
  private lastFrameAt: number | undefined;

  constructor(
    readonly renderer: WebGLRenderer,
    public settings: Settings,
    public subject: Subject,
    private readonly listener: ViewerListener,
  ) {
    const canvas = renderer.domElement;
    this.linkedWeights = settings.adapted;
    Object.assign(renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.controls = new CameraControls(canvas, listener.onCameraMove);
    this.subjectRenderer = this.stage(subject);
    const observer = new ResizeObserver(() => {
      requestAnimationFrame(() => this.shapeFrame());
      this.redraw();
    });
    for (const element of [canvas, this.frame.parentElement as HTMLElement]) observer.observe(element);
    canvas.addEventListener("webglcontextrestored", () => {
      renderer.shadowMap.needsUpdate = true;
      this.redraw();
    });
    renderer.setAnimationLoop((time) => this.tick(time));
  }

  /** Shows a subject, and disposes of the previous one. If it throws, the previous one stays. */
  show(subject: Subject): void {
    const [oldSubject, oldRenderer] = [this.subject, this.subjectRenderer];
    this.subjectRenderer = this.stage(subject);
    this.subject = subject;
    // three's compileAsync fails if one of its materials is disposed.
    this.waitFor(
      Promise.resolve(this.pending).then(() => {
        oldRenderer.dispose();
        oldSubject.dispose?.();
      }),
    );
    this.listener.onWaiting(true);
    this.edited();
  }

  /** Call it when the settings have changed. They may need new shaders. */
  edited(): void {
    this.shapeFrame();
    this.isEdited = true;
    this.redraw();
  }

  /** Call it when the view has changed. */
  redraw(): void {
    this.secondsSinceChange = 0;
    this.repaint();
  }

  /** Call it when something else has been drawn on the canvas. */
  repaint(): void {
    this.isStale = true;
    this.renderer.domElement.ariaBusy = "true";
  }

  /** The size in pixels of the print that "Save PNG" makes, or `undefined` if it saves the frame's own pixels. */
  get printSize(): Size | undefined {
    const { pictureSize } = this.subject;
    const { clientWidth: width, clientHeight: height } = this.frame.parentElement as HTMLElement;
    return printSizeOf(this.settings, pictureSize ?? { width, height }, pictureSize !== undefined);
  }

  /** Returns the look as a PNG, without the split: at the print size, or else at the picture's or the screen's own size. */
  async capture(onProgress: (fraction: number) => void): Promise<Blob | null> {
    const { printSize, subject, settings, renderer } = this;
    // A blend that is under way is finished first.
    this.blend.advance(Number.POSITIVE_INFINITY);
    this.redraw();
    if (printSize) {
      this.controls.setAspect(printSize.width / printSize.height);
      const still = this.subjectRenderer.renderStill(settings, this.lookOf(settings), {
        ...printSize,
        onProgress,
      });
      // The subject must not move between tiles.
      this.waitFor(Promise.allSettled([this.pending, still]));
      return (await still).convertToBlob();
    }
    this.fitCanvas(devicePixelRatio);
    if (subject.pictureSize) renderer.setSize(subject.pictureSize.width, subject.pictureSize.height, false);
    this.renderLook();
    return new Promise((resolve) => renderer.domElement.toBlob(resolve));
  }

  /** Returns the outlines as SVG text. Its size is the print's, or else the canvas's. */
  captureSVG(onProgress: (fraction: number) => void): Promise<string> {
    const { clientWidth: width, clientHeight: height } = this.renderer.domElement;
    const size = this.printSize ?? { width, height };
    this.controls.setAspect(size.width / size.height);
    const drawing = this.subjectRenderer.renderSVG(this.settings, lookInUse(this.settings), {
      ...size,
      onProgress,
    });
    this.waitFor(Promise.allSettled([this.pending, drawing]));
    this.redraw();
    return drawing;
  }

  renderLook(settings = this.settings): void {
    this.subjectRenderer.render(
      settings,
      this.lookOf(settings),
      comparedSettings(this.settings) !== undefined,
    );
  }

  /** Draws the view under another look, and returns the canvas, which must be read in the same task. */
  sample(look: LookSettings): HTMLCanvasElement {
    this.fitCanvas(this.pixelRatio(false));
    this.subjectRenderer.render(this.settings, look);
    this.redraw();
    return this.renderer.domElement;
  }

  /** Call it before a change of look, to blend to the new look. */
  blendFromHere(): void {
    this.blend.start(lookInUse(this.settings));
  }

  get isContextLost(): boolean {
    return this.renderer.getContext().isContextLost();
  }

  private lookOf(settings: Settings): LookSettings {
    // A blend may start from a look that only another mode or route can draw.
    const look = lookInUse(settings, this.blend.mix(lookInUse(settings)) as LookSettings);
    if (look.formula === "adaptive" && this.linkedWeights) look.formula = this.linkedWeights;
    return { ...look, seed: look.seed ?? (this.isAnimated ? null : 0) };
  }

  private renderSplit(): void {
    const compared = comparedSettings(this.settings);
    this.subjectRenderer.renderSplit(this.settings.split, () =>
      compared ? this.renderLook(compared) : this.subjectRenderer.renderColor(),
    );
  }

  private waitFor(work: Promise<unknown>): void {
    const pending = work.finally(() => {
      if (this.pending === pending) this.pending = undefined;
    });
    this.pending = pending;
    this.lastFrameAt = undefined;
  }

  /** Returns whether the frame must wait for shaders. */
  private compileIfEdited(): boolean {
    if (this.pending) return true;
    if (!this.isEdited || this.isContextLost) return false;
    this.isEdited = false;
    const compared = comparedSettings(this.settings);
    const settings = compared?.route === "materials" ? compared : this.settings;
    const work = this.subjectRenderer.compile(settings, this.lookOf(settings));
    if (!work) return false;
    this.waitFor(work);
    this.listener.onWaiting(true);
    return true;
  }

  private get frame(): HTMLElement {
    return this.renderer.domElement.parentElement as HTMLElement;
  }

  /** Gives the canvas the shape of the picture or of the paper, so that it shows what will be saved. */
  private shapeFrame(): void {
    const shape = this.subject.pictureSize ?? this.printSize;
    this.frame.classList.toggle("picture", Boolean(shape));
    if (shape) this.frame.style.setProperty("--aspect", `${shape.width / shape.height}`);
  }

  private stage(subject: Subject): SubjectRenderer {
    const subjectRenderer = new SubjectRenderer(this.renderer, this.controls.camera, subject);
    this.clock = 0;
    subject.animate?.(0);
    this.renderer.shadowMap.needsUpdate = true;
    this.controls.aimAt(subject);
    this.redraw();
    return subjectRenderer;
  }

  private tick(time: number): void {
    if (this.compileIfEdited()) return;
    if (this.lastFrameAt !== undefined) this.recordFrame(time - this.lastFrameAt);
    const { settings, subject, subjectRenderer, isAnimated, renderer } = this;
    const seconds = (time - (this.lastFrameAt ?? time - 16)) / 1000;

    const step = isAnimated ? seconds : Number.POSITIVE_INFINITY;
    const isFading = [
      subjectRenderer.transitions.advance(subject.staging, step),
      this.blend.advance(step),
    ].includes(true);
    const { grain, flicker, dust, scratches, seed } = settings.look;
    const hasLiveFilm = usesLook(settings.mode) && grain + flicker + dust + scratches > 0 && seed === null;
    const isMoving = isAnimated && (subject.animate !== undefined || hasLiveFilm);
    const isAdapting =
      isAdaptive(settings) && !this.linkedWeights && this.secondsSinceChange < settlingSeconds;
    this.secondsSinceChange += Math.min(seconds, longestFrameSeconds);
    const isBusy = this.isStale || isFading || isAdapting;
    renderer.domElement.ariaBusy = `${isBusy}`;
    this.isStale = false;
    this.lastFrameAt = isBusy || isMoving ? time : undefined;
    if (!isBusy && !isMoving) return;

    if (isAnimated && subject.animate) {
      this.clock += seconds;
      subject.animate(this.clock);
      renderer.shadowMap.needsUpdate = true;
    }
    this.fitCanvas(this.pixelRatio(isMoving));
    this.listener.onBeforeFrame();
    if (isAdapting && this.secondsSinceChange >= settlingSeconds) this.listener.onAdapted();
    this.renderLook();
    this.listener.onLookRendered(!isMoving);
    this.renderSplit();
    this.listener.onWaiting(false);
  }

  private recordFrame(milliseconds: number): void {
    this.resolution.record(milliseconds);
    this.listener.onFrameTime(this.resolution.frameTime);
    if (!this.isAnimated || this.hasGivenUp || !this.resolution.isHopeless) return;
    this.isAnimated = false;
    this.hasGivenUp = true;
    this.listener.onTooSlow();
  }

  private pixelRatio(isMoving: boolean): number {
    // A pattern that the browser had to scale would turn to moiré.
    if (isPrinted(this.settings)) return devicePixelRatio;
    const { clientWidth, clientHeight } = this.renderer.domElement;
    const affordable = Math.min(devicePixelRatio, Math.sqrt(pixelBudget / (clientWidth * clientHeight)));
    return isMoving ? this.resolution.scale * affordable : affordable;
  }

  private fitCanvas(pixelRatio: number): void {
    const { renderer, subject } = this;
    const canvas = renderer.domElement;
    const { clientWidth, clientHeight } = canvas;
    const [width, height] = [clientWidth, clientHeight].map((side) =>
      Math.max(1, Math.round(side * pixelRatio)),
    );
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
    const shape = subject.pictureSize ?? canvas;
    this.controls.setAspect(shape.width / shape.height);
  }
}
