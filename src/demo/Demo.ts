import type { WebGLRenderer } from "three";
import { buildGearbox } from "./gearbox/gearbox.js";
import type { Staging, Subject } from "./Subject.js";
import { History } from "./settings/History.js";
import { fromFragment, toFragment } from "./settings/link.js";
import { hintOf } from "./settings/reasons.js";
import {
  activeGroup,
  defaultSettings,
  isAdaptive,
  keepsColor,
  type LookSettings,
  type Mode,
  modes,
  type Settings,
  type SubjectKey,
  subjectKeys,
  usesLook,
} from "./settings/settings.js";
import { buildStillLife } from "./stillLife/stillLife.js";
import { buildStreet } from "./street/street.js";
import { copyCode, copyLink } from "./ui/exports.js";
import { FileOpener } from "./ui/FileOpener.js";
import { adaptedWeights, showFormulaSheet } from "./ui/formulaSheet.js";
import { Histogram } from "./ui/Histogram.js";
import { LookThumbnails } from "./ui/LookThumbnails.js";
import { clearMessage, showAlert } from "./ui/messages.js";
import { byId, create } from "./ui/page.js";
import { Panel } from "./ui/panel/Panel.js";
import { isSaving, saveLUT, savePng, saveSVG } from "./ui/save.js";
import { createSaveOptions } from "./ui/saveOptions.js";
import { createSplit } from "./ui/split.js";
import { listenForUndoKeys } from "./ui/undoKeys.js";
import { updateLevels } from "./view/autoLevels.js";
import { chooseByClick } from "./view/choice.js";
import { Viewer } from "./view/Viewer.js";

/** Browsers limit how often a page may rewrite its address. */
const linkDelayMilliseconds = 250;

/** The state that undo restores. Moving the camera or the split is not an edit. */
interface Edits {
  settings: Omit<
    Settings,
    SubjectKey | "subject" | "split" | "comparison" | "printSize" | "orientation" | "fitted" | "adapted"
  >;
  choices: Pick<Staging, "stone" | "kept" | "solid" | "greyMaterial" | "sources">;
}

function settingsOfLink(): Settings {
  const settings = location.hash ? fromFragment(location.hash) : defaultSettings();
  if (settings) clearMessage();
  else showAlert("This link is damaged, or from a newer version, so the default settings are shown.");
  return settings ?? defaultSettings();
}

/** Connects the page to the viewer. Any code that edits the settings must call `changed`. */
export class Demo {
  private readonly builtIn: Record<SubjectKey, Subject>;
  private readonly viewer: Viewer;
  private readonly panel: Panel;
  private readonly thumbnails: LookThumbnails;
  private readonly opener: FileOpener;
  private readonly showSplit = createSplit((changes) => this.edit(changes));
  private readonly showSaveOptions = createSaveOptions((changes) => this.edit(changes));
  private history: History<Edits>;
  private linkTimer = 0;

  constructor(renderer: WebGLRenderer) {
    const settings = settingsOfLink();
    const histogram = new Histogram();
    this.builtIn = {
      street: buildStreet(settings.street),
      stillLife: buildStillLife(settings.stillLife),
      gearbox: buildGearbox(settings.gearbox),
    };
    this.viewer = new Viewer(renderer, settings, this.builtIn[settings.subject], {
      onCameraMove: () => this.viewMoved(),
      onBeforeFrame: () => this.thumbnails.renderIfDue(),
      onLookRendered: (isStill) => histogram.measure(renderer.domElement, isStill),
      onFrameTime: (milliseconds) => {
        byId("frame-time").textContent = `${milliseconds.toFixed(1)} ms a frame`;
      },
      onWaiting: (isWaiting) => {
        byId("working").hidden = !isWaiting;
      },
      onAdapted: () => this.writeLink(),
      onTooSlow: () => {
        byId("paused").hidden = false;
        this.refresh();
      },
    });
    this.panel = new Panel(this.viewer, this.changed);
    this.thumbnails = new LookThumbnails(this.viewer, (look) => this.chooseLook(look));
    this.opener = new FileOpener(renderer, (subject) => this.show(subject));
    this.history = new History(this.edits);

    this.addModeButtons();
    this.listenToButtons();
    listenForUndoKeys((direction) => this.travel(direction));
    chooseByClick(this.viewer, (item) => {
      this.panel.item = item ?? this.panel.item;
      this.changed();
    });
    renderer.domElement.addEventListener("webglcontextrestored", () => this.refresh());
    addEventListener("hashchange", () => this.followLink());
    this.refresh();
  }

  private get edits(): Edits {
    const {
      subject,
      street,
      stillLife,
      gearbox,
      split,
      comparison,
      printSize,
      orientation,
      fitted,
      adapted,
      ...settings
    } = this.viewer.settings;
    const { stone, kept, solid, greyMaterial, sources } = this.viewer.subject.staging;
    return { settings, choices: { stone, kept, solid, greyMaterial, sources } };
  }

  /** Applies an edit. During a drag `isFinal` is false, so that the whole drag is one step to undo. */
  private readonly changed = (isFinal = true): void => {
    if (isFinal) this.history.record(this.edits);
    this.refresh();
    this.afterGesture();
  };

  /** Handles a move of the camera or the split, which needs no update of the panel or the shaders. */
  private viewMoved(): void {
    this.thumbnails.refresh();
    this.viewer.redraw();
    this.afterGesture();
  }

  private afterGesture(): void {
    this.viewer.linkedWeights = null;
    clearMessage();
    clearTimeout(this.linkTimer);
    this.linkTimer = window.setTimeout(() => this.writeLink(), linkDelayMilliseconds);
  }

  private edit(changes: Partial<Settings>): void {
    Object.assign(this.viewer.settings, changes);
    this.changed();
  }

  private chooseLook(look: LookSettings): void {
    const { settings } = this.viewer;
    this.viewer.blendFromHere();
    this.edit({
      look: { ...look, seed: settings.look.seed },
      levels: settings.levels === "auto" ? "auto" : "preset",
      // Clay would leave such a look no colour to keep.
      clay: keepsColor(look) ? 0 : settings.clay,
    });
  }

  private resetLook(): void {
    const { settings } = this.viewer;
    const defaults = { ...defaultSettings(), mode: settings.mode };
    if (usesLook(settings.mode)) this.viewer.blendFromHere();
    Object.assign(activeGroup(settings), activeGroup(defaults));
    if (usesLook(settings.mode)) settings.levels = "preset";
    if (settings.mode === "noir") settings.clay = 0;
    this.changed();
  }

  private resetView(): void {
    const { subject, controls } = this.viewer;
    Object.assign(subject.staging, subject.home);
    controls.aimAt(subject);
    this.changed();
  }

  private travel(direction: -1 | 1): void {
    if (isSaving()) return;
    const { settings, choices } = this.history.move(direction);
    Object.assign(this.viewer.subject.staging, choices);
    this.edit(settings);
  }

  /** Switches the subject. The history starts again, because it names the previous subject's objects. */
  private show(subject: Subject): void {
    if (subject === this.viewer.subject) return;
    this.viewer.show(subject);
    this.history = new History(this.edits);
    this.refresh();
  }

  private showBuiltIn(key: SubjectKey): void {
    this.viewer.settings.subject = key;
    this.show(this.builtIn[key]);
    this.opener.stop();
    this.afterGesture();
  }

  private writeLink(): void {
    const { viewer } = this;
    const { settings } = viewer;
    if (!viewer.isContextLost && !isSaving())
      settings.adapted = isAdaptive(settings) ? adaptedWeights(viewer) : null;
    history.replaceState(null, "", toFragment(settings));
  }

  /** The visitor's own file stays open. */
  private followLink(): void {
    clearTimeout(this.linkTimer);
    const settings = settingsOfLink();
    Object.assign(this.viewer, { settings, linkedWeights: settings.adapted });
    for (const key of subjectKeys) this.builtIn[key].staging = settings[key];
    if (!this.viewer.subject.isFile) this.show(this.builtIn[settings.subject]);
    this.viewer.controls.aimAt(this.viewer.subject);
    this.history.record(this.edits);
    this.refresh();
  }

  private refresh(): void {
    const { settings, subject, isAnimated } = this.viewer;
    this.viewer.edited();
    updateLevels(this.viewer);
    byId("hint").textContent = hintOf(settings, subject);
    byId("subject").textContent = subject.name;
    for (const key of subjectKeys) byId(key).ariaPressed = `${subject === this.builtIn[key]}`;
    byId("explanation").textContent = modes[settings.mode].explanation;
    byId<HTMLInputElement>(`mode-${settings.mode}`).checked = true;
    byId<HTMLButtonElement>("undo").disabled = !this.history.canUndo;
    byId<HTMLButtonElement>("redo").disabled = !this.history.canRedo;
    if (isAnimated) byId("paused").hidden = true;
    this.panel.refresh();
    this.thumbnails.refresh();
    this.showSplit(settings);
    this.showSaveOptions(this.viewer);
  }

  private addModeButtons(): void {
    for (const [mode, { label }] of Object.entries(modes)) {
      const input = create("input", { type: "radio", name: "mode", id: `mode-${mode}` });
      input.addEventListener("change", () => this.edit({ mode: mode as Mode }));
      byId("modes")
        .appendChild(create("label", { className: "button" }))
        .append(input, label);
    }
  }

  private listenToButtons(): void {
    const { viewer } = this;
    const actions: Record<string, () => unknown> = {
      ...Object.fromEntries(subjectKeys.map((key) => [key, () => this.showBuiltIn(key)])),
      undo: () => this.travel(-1),
      redo: () => this.travel(1),
      "reset-look": () => this.resetLook(),
      "reset-view": () => this.resetView(),
      formulas: () => showFormulaSheet(viewer, this.changed),
      "copy-code": () => copyCode(viewer),
      "copy-link": () => {
        this.writeLink();
        return copyLink(viewer.subject, this.builtIn[viewer.settings.subject]);
      },
      save: () => savePng(viewer),
      "save-svg": () => saveSVG(viewer),
      "save-lut": () => saveLUT(viewer),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  }
}
