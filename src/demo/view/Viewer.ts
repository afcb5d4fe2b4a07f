import type { WebGLRenderer } from "three";
import type { Subject } from "../Subject.js";
import { type Settings, usesPass } from "../settings/settings.js";
import { Pace } from "./Pace.js";
import { Painter } from "./Painter.js";
import { Rig } from "./Rig.js";

/** More pixels than this would slow an integrated GPU. */
const pixelBudget = 2.4e6;
/** How long the adaptive formula may take to settle after a change. */
const settlingMilliseconds = 3000;

export interface ViewerListener {
  onCameraMove(): void;
  /** The canvas holds the look, before the split goes over it. */
  onLookPainted(isStill: boolean): void;
  onFrameTime(milliseconds: number): void;
  /** The viewer has turned animation off, which it does once at most. */
  onTooSlow(): void;
}

/** Keeps the canvas showing a subject. It draws only while something changes. */
export class Viewer {
  readonly rig: Rig;
  painter: Painter;
  /** Whether the subject moves, the grain renews and fades take time. */
  isAnimated = !matchMedia("(prefers-reduced-motion: reduce)").matches;

  private readonly pace = new Pace();
  private hasGivenUp = false;
  private clock = 0;
  private changedAt = 0;
  private isStale = true;
  /** When the last frame began, unless the viewer has rested since. */
  private lastFrameAt: number | undefined;

  constructor(
    readonly renderer: WebGLRenderer,
    public settings: Settings,
    public subject: Subject,
    private readonly listener: ViewerListener,
  ) {
    const canvas = renderer.domElement;
    Object.assign(renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.rig = new Rig(canvas, listener.onCameraMove);
    this.painter = this.stage(subject);
    new ResizeObserver(() => this.redraw()).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => {
      renderer.shadowMap.needsUpdate = true;
      this.redraw();
    });
    renderer.setAnimationLoop((time) => this.tick(time));
  }

  /** Frees the subject that it replaces. */
  show(subject: Subject): void {
    this.painter.dispose();
    this.subject.dispose?.();
    this.subject = subject;
    this.painter = this.stage(subject);
  }

  redraw(): void {
    this.isStale = true;
    this.changedAt = performance.now();
    this.renderer.domElement.ariaBusy = "true";
  }

  /** What is shown, as a PNG. A picture is drawn at its own size. */
  capture(): Promise<Blob | null> {
    const { pictureSize } = this.subject;
    this.fitCanvas(1);
    if (pictureSize) this.renderer.setSize(pictureSize.width, pictureSize.height, false);
    this.paintLook();
    this.painter.paintColor(this.settings.split);
    this.redraw();
    return new Promise((resolve) => this.renderer.domElement.toBlob(resolve));
  }

  paintLook(settings = this.settings): void {
    const seed = settings.pass.seed ?? (this.isAnimated ? null : 0);
    this.painter.paintLook({ ...settings, pass: { ...settings.pass, seed } });
  }

  private stage(subject: Subject): Painter {
    const { pictureSize } = subject;
    const frame = this.renderer.domElement.parentElement as HTMLElement;
    frame.classList.toggle("picture", Boolean(pictureSize));
    if (pictureSize) frame.style.setProperty("--aspect", `${pictureSize.width / pictureSize.height}`);
    this.clock = 0;
    subject.animate?.(0);
    this.renderer.shadowMap.needsUpdate = true;
    this.rig.aimAt(subject);
    this.redraw();
    return new Painter(this.renderer, this.rig.camera, subject);
  }

  private tick(time: number): void {
    if (this.lastFrameAt !== undefined) this.noteFrame(time - this.lastFrameAt);
    const { settings, subject, painter, isAnimated, renderer } = this;
    const seconds = (time - (this.lastFrameAt ?? time - 16)) / 1000;

    const isFading = painter.wardrobe.advanceFades(isAnimated ? seconds : Number.POSITIVE_INFINITY);
    const { grain, seed, formula } = settings.pass;
    const hasLiveGrain = usesPass(settings.mode) && grain > 0 && seed === null;
    const isMoving = isAnimated && (subject.animate !== undefined || hasLiveGrain);
    const isAdapting = formula === "adaptive" && performance.now() - this.changedAt < settlingMilliseconds;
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
    this.fitCanvas(isMoving ? this.pace.scale : 1);
    this.paintLook();
    this.listener.onLookPainted(!isMoving);
    painter.paintColor(settings.split);
  }

  private noteFrame(milliseconds: number): void {
    this.pace.note(milliseconds);
    this.listener.onFrameTime(this.pace.frameTime);
    if (!this.isAnimated || this.hasGivenUp || !this.pace.isHopeless) return;
    this.isAnimated = false;
    this.hasGivenUp = true;
    this.listener.onTooSlow();
  }

  private fitCanvas(quality: number): void {
    const { renderer, subject } = this;
    const canvas = renderer.domElement;
    const { clientWidth, clientHeight } = canvas;
    const scale = quality * Math.min(devicePixelRatio, Math.sqrt(pixelBudget / (clientWidth * clientHeight)));
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.max(1, Math.round(side * scale)));
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
    const shape = subject.pictureSize ?? canvas;
    this.rig.setAspect(shape.width / shape.height);
  }
}
