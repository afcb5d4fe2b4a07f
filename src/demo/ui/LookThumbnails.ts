import { CanvasTexture, OrthographicCamera, Scene, SRGBColorSpace } from "three";
import { fitLevels, NoirRenderer, presets } from "three-noir";
import { nearestPreset } from "../settings/lookNames.js";
import { isPrint, type LookSettings, lookInUse, usesLook } from "../settings/settings.js";
import { printMedian } from "../view/autoLevels.js";
import type { Viewer } from "../view/Viewer.js";
import { byId, create } from "./page.js";

const longSide = 160;
/** While the view moves, the thumbnails wait for it to rest this long. */
const restMilliseconds = 250;
/** Grain is never finer than a pixel, which is far too coarse at this size. */
const grainShare = 0.3;

interface Tile {
  name: string;
  look: LookSettings;
  button: HTMLButtonElement;
  canvas: HTMLCanvasElement;
}

/** The presets as buttons, each with the current view under its look. */
export class LookThumbnails {
  private readonly tiles: Tile[];
  private readonly colorView = create("canvas");
  private readonly scene = new Scene();
  private readonly camera = new OrthographicCamera();
  private readonly noir: NoirRenderer;
  /** Identifies the view that the thumbnails show, or are about to show. */
  private shown = "";
  private isDue = false;
  private timer = 0;

  constructor(
    private readonly viewer: Viewer,
    onChoose: (look: LookSettings) => void,
  ) {
    // All thumbnails share one shader, because compiling one for each would block the page.
    this.noir = new NoirRenderer(viewer.renderer, { samples: 0 }).prepare(...Object.values(presets));
    this.tiles = Object.entries(presets).map(([name, preset]) => {
      const tile = {
        name,
        look: preset as LookSettings,
        button: create("button", { type: "button" }),
        canvas: create("canvas", { className: isPrint(preset) ? "patterned" : "" }),
      };
      tile.button.append(tile.canvas, name);
      tile.button.addEventListener("click", () => onChoose(tile.look));
      return tile;
    });
    byId("looks").append(...this.tiles.map(({ button }) => button));
  }

  /** Highlights the current look, and schedules new thumbnails if the view has changed. */
  refresh(): void {
    const { settings, subject } = this.viewer;
    byId("looks").hidden = !usesLook(settings.mode);
    const describe = (look: LookSettings): string => JSON.stringify(lookInUse(settings, look));
    const current = nearestPreset(settings);
    const offered = new Set<string>();
    for (const { name, look, button } of this.tiles) {
      // A mode may drop every option in which a preset differs from an earlier one.
      button.hidden = offered.has(describe(look));
      button.ariaPressed = `${current.isExact && current.name === name}`;
      offered.add(describe(look));
    }

    const view = JSON.stringify([
      subject.root.id,
      subject.staging.camera,
      subject.staging.target,
      settings.mode,
      settings.route,
    ]);
    if (view === this.shown || !usesLook(settings.mode)) return;
    this.shown = view;
    byId("looks").ariaBusy = "true";
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      this.isDue = true;
      this.viewer.redraw();
    }, restMilliseconds);
  }

  /** Uses a corner of the viewer's canvas, so call it just before a frame. */
  renderIfDue(): void {
    const { renderer } = this.viewer;
    if (!this.isDue || this.viewer.isContextLost) return;
    this.isDue = false;
    const { width, height } = renderer.domElement;
    const scale = Math.min(1, longSide / Math.max(width, height));
    const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
    const copyTo = (canvas: HTMLCanvasElement): void => {
      const brush = Object.assign(canvas, size).getContext("2d", { willReadFrequently: true });
      brush?.drawImage(renderer.domElement, 0, size.height - height);
    };

    renderer.setViewport(0, 0, size.width, size.height);
    renderer.setScissor(0, 0, size.width, size.height);
    renderer.setScissorTest(true);
    for (const isOnPaper of [false, true]) this.renderTiles(isOnPaper, copyTo);
    renderer.setScissorTest(false);
    renderer.setViewport(0, 0, width, height);
    byId("looks").ariaBusy = "false";
  }

  /** Draws the thumbnails of the film looks, or of the print looks. The scene is drawn once, and each look converts that picture. */
  private renderTiles(isOnPaper: boolean, copyTo: (canvas: HTMLCanvasElement) => void): void {
    const { subjectRenderer, settings, subject } = this.viewer;
    subjectRenderer.setBackground(isOnPaper);
    subjectRenderer.renderColor();
    copyTo(this.colorView);
    const levels = isOnPaper && subject.isFile && fitLevels(this.colorView, { median: printMedian });
    const picture = Object.assign(new CanvasTexture(this.colorView), {
      colorSpace: SRGBColorSpace,
      premultiplyAlpha: true,
    });
    this.scene.background = picture;
    for (const { look, canvas } of this.tiles.filter((tile) => isPrint(tile.look) === isOnPaper)) {
      this.noir.setValues({
        ...lookInUse(settings, look),
        ...levels,
        grain: grainShare * look.grain,
        seed: 1,
      });
      // Outlines need the scene's depth, which the picture lacks.
      if (this.noir.outline > 0) subjectRenderer.renderColor(this.noir);
      else this.noir.render(this.scene, this.camera);
      copyTo(canvas);
    }
    picture.dispose();
  }
}
