import type { WebGLRenderer } from "three";
import type { Subject } from "./Subject.js";
import { fromFragment, toFragment } from "./settings/link.js";
import { defaultSettings, type Mode, modes, type Settings } from "./settings/settings.js";
import { buildStreet } from "./street/street.js";
import { copy, copyCode, savePng } from "./ui/exports.js";
import { showFormulaSheet } from "./ui/formulaSheet.js";
import { Histogram } from "./ui/Histogram.js";
import { listenForFiles } from "./ui/opener.js";
import { Panel } from "./ui/Panel.js";
import { byId, create, showAlert, showStatus } from "./ui/page.js";
import { createSplit } from "./ui/split.js";
import { chooseByClick } from "./view/choice.js";
import { Viewer } from "./view/Viewer.js";

/** Browsers limit how often a page may rewrite its address. */
const linkDelayMilliseconds = 250;

function settingsOfLink(): Settings {
  const settings = location.hash ? fromFragment(location.hash) : defaultSettings();
  if (settings) showStatus("");
  else showAlert("This link is damaged, or from a newer version, so the default settings are shown.");
  return settings ?? defaultSettings();
}

/** Joins the page to the viewer. Whatever edits the settings calls `changed`. */
export class Demo {
  private readonly street: Subject;
  private readonly viewer: Viewer;
  private readonly showSplit = createSplit((split) => this.edit({ split }));
  private panel: Panel | undefined;
  private linkTimer = 0;

  constructor(renderer: WebGLRenderer) {
    const settings = settingsOfLink();
    const histogram = new Histogram();
    this.street = buildStreet(settings.street);
    this.viewer = new Viewer(renderer, settings, this.street, {
      onCameraMove: this.changed,
      onLookPainted: (isStill) => histogram.measure(renderer.domElement, isStill),
      onFrameTime: (milliseconds) => {
        byId("frame-time").textContent = `${milliseconds.toFixed(1)} ms a frame`;
      },
      onTooSlow: () => {
        byId("paused").hidden = false;
        this.refresh();
      },
    });
    this.addModeButtons();
    this.listenToButtons();
    chooseByClick(this.viewer, this.changed);
    listenForFiles(renderer, (subject) => this.show(subject));
    addEventListener("hashchange", () => this.followLink());
    this.rebuild();
  }

  private readonly changed = (): void => {
    this.refresh();
    clearTimeout(this.linkTimer);
    this.linkTimer = window.setTimeout(() => this.writeLink(), linkDelayMilliseconds);
  };

  private edit(changes: Partial<Settings>): void {
    Object.assign(this.viewer.settings, changes);
    if (changes.mode) this.rebuild();
    this.changed();
  }

  private show(subject: Subject): void {
    this.viewer.show(subject);
    this.rebuild();
  }

  private writeLink(): void {
    history.replaceState(null, "", toFragment(this.viewer.settings));
  }

  /** The visitor's own file stays open. */
  private followLink(): void {
    clearTimeout(this.linkTimer);
    this.viewer.settings = settingsOfLink();
    this.street.staging = this.viewer.settings.street;
    this.viewer.rig.aimAt(this.viewer.subject);
    this.rebuild();
  }

  private rebuild(): void {
    const { settings, subject } = this.viewer;
    byId("subject").textContent = subject.name;
    byId("street").hidden = subject === this.street;
    byId("explanation").textContent = modes[settings.mode].explanation;
    byId<HTMLInputElement>(`mode-${settings.mode}`).checked = true;
    this.panel?.dispose();
    this.panel = new Panel(this.viewer, this.changed);
    this.refresh();
  }

  private refresh(): void {
    if (this.viewer.isAnimated) byId("paused").hidden = true;
    this.panel?.refresh();
    this.showSplit(this.viewer.settings.split);
    this.viewer.redraw();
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
    const actions: Record<string, () => unknown> = {
      street: () => this.show(this.street),
      formulas: () => showFormulaSheet(this.viewer, this.changed),
      "copy-code": () => copyCode(this.viewer),
      save: () => savePng(this.viewer),
      "copy-link": async () => {
        this.writeLink();
        showStatus(
          (await copy(location.href)) ? "The link is copied." : "Copy the link from the address bar.",
        );
      },
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  }
}
