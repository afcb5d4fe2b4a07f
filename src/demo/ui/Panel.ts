import GUI from "lil-gui";
import { type PresetName, presets } from "three-noir";
import { hosts, type PassSettings, type Settings, usesPass } from "../settings/settings.js";
import { chosenKey, toggleItem } from "../view/choice.js";
import type { Viewer } from "../view/Viewer.js";
import { addFormulaControls } from "./formulaControls.js";
import { byId } from "./page.js";

type Refresh = () => void;

function materialControls(gui: GUI, { material }: Settings): Refresh {
  const refreshFormula = addFormulaControls(gui, material, []);
  gui.add(material, "intensity", 0, 1, 0.01);
  gui.add(material, "lights").name("scene's lights");
  const ownLight = [
    ...([0, 1, 2] as const).map((axis) =>
      gui.add(material.lightDirection, axis, -1, 1, 0.01).name(`light direction ${"xyz"[axis]}`),
    ),
    gui.add(material, "lightPower", 0, 3, 0.01).name("light power"),
    gui.add(material, "lightAmbient", 0, 1, 0.01).name("ambient light"),
  ];
  return () => {
    refreshFormula();
    for (const controller of ownLight) controller.disable(material.lights);
  };
}

function objectControls(gui: GUI, { objects }: Settings): Refresh {
  const refreshFormula = addFormulaControls(gui, objects, []);
  gui.add(objects, "intensity", 0, 1, 0.01);
  return refreshFormula;
}

function presetOf(pass: PassSettings): string {
  const matches = ([, preset]: [string, object]): boolean =>
    Object.entries(preset).every(
      ([name, value]) => JSON.stringify(value) === JSON.stringify(Reflect.get(pass, name)),
    );
  return Object.entries(presets).find(matches)?.[0] ?? "(edited)";
}

function passControls(gui: GUI, settings: Settings): Refresh {
  const { pass, mode } = settings;
  // What stands for the options that may be null.
  const form = { preset: "", keeps: false, keepColor: 0xff0000, isFrozen: false, seed: 1 };
  const takeKept = (): unknown => Object.assign(pass, { keepColor: form.keeps ? form.keepColor : null });
  const takeSeed = (): unknown => Object.assign(pass, { seed: form.isFrozen ? form.seed : null });

  gui
    .add(form, "preset", Object.keys(presets))
    .onChange((name: PresetName) => Object.assign(pass, presets[name]));
  gui.add(settings, "host", Object.fromEntries(Object.entries(hosts).map(([host, label]) => [label, host])));
  const refreshFormula = addFormulaControls(gui, pass, mode === "noir" ? ["adaptive"] : []);
  gui.add(pass, "saturation", 0, 1, 0.01);
  const keeps = gui.add(form, "keeps").name("keep a colour").onChange(takeKept);
  const kept = [
    gui.addColor(form, "keepColor").name("kept colour").onChange(takeKept),
    gui.add(pass, "keepRange", 0, 180, 1).name("kept range"),
  ];
  gui.add(pass, "exposure", -4, 4, 0.05);
  gui.add(pass, "contrast", -1, 1, 0.01);
  gui.add(pass, "vignette", 0, 1, 0.01);
  gui.add(pass, "grain", 0, 1, 0.01);
  gui.add(pass, "grainSize", 0.5, 8, 0.1).name("grain size");
  gui.add(form, "isFrozen").name("freeze grain").onChange(takeSeed);
  const seed = gui.add(form, "seed", 0, 100, 1).onChange(takeSeed);
  gui.addColor(pass, "shadowTint").name("shadow tint");
  gui.addColor(pass, "highlightTint").name("highlight tint");
  gui.add(pass, "intensity", 0, 1, 0.01);

  return () => {
    refreshFormula();
    Object.assign(form, {
      preset: presetOf(pass),
      keeps: pass.keepColor !== null,
      keepColor: pass.keepColor ?? form.keepColor,
      isFrozen: pass.seed !== null,
      seed: pass.seed ?? form.seed,
    });
    // In spot colour mode, no hue is left by the time that the pass runs.
    keeps.show(mode === "noir");
    for (const controller of kept) controller.show(mode === "noir" && form.keeps);
    seed.show(form.isFrozen);
  };
}

/** The keyboard's way to do what a click on an object does. */
function choiceControls(gui: GUI, viewer: Viewer, key: "stone" | "kept"): Refresh {
  const { items, staging } = viewer.subject;
  const names = [...items.keys()];
  const form = {
    object: names[0],
    isChosen: false,
    all: () => Object.assign(staging, { [key]: names }),
    none: () => Object.assign(staging, { [key]: [] }),
  };
  gui.add(form, "object", names);
  gui
    .add(form, "isChosen")
    .name(key === "stone" ? "is stone" : "is in colour")
    .onChange(() => toggleItem(viewer, form.object));
  gui.add(form, "all").name("All objects");
  gui.add(form, "none").name("No objects");
  return () => Object.assign(form, { isChosen: staging[key].includes(form.object) });
}

/** The controls of one mode, for one subject. */
export class Panel {
  private readonly gui = new GUI({ container: byId("panel"), title: "Settings" });
  private readonly refreshers: Refresh[];

  constructor(viewer: Viewer, onChange: () => void) {
    const { gui } = this;
    const { settings } = viewer;
    const key = chosenKey(settings.mode);
    const ownControls = settings.mode === "material" ? materialControls : objectControls;
    this.refreshers = [
      ...(key ? [choiceControls(gui, viewer, key)] : []),
      (usesPass(settings.mode) ? passControls : ownControls)(gui, settings),
    ];
    gui.add(viewer, "isAnimated").name("animate");
    // lil-gui calls this before the control's own handler.
    gui.onChange(() => queueMicrotask(onChange));
  }

  refresh(): void {
    for (const refresh of this.refreshers) refresh();
    for (const controller of this.gui.controllers) controller.updateDisplay();
  }

  dispose(): void {
    this.gui.destroy();
  }
}
