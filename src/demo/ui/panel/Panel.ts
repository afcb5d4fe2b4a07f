import { reasonsOf } from "../../settings/reasons.js";
import { activeGroup, usesLook } from "../../settings/settings.js";
import { addSource, type ChosenKey, chosenKey, toggleItem } from "../../view/choice.js";
import type { Viewer } from "../../view/Viewer.js";
import { byId } from "../page.js";
import {
  type Binding,
  bind,
  buttons,
  type Control,
  checkbox,
  group,
  note,
  select,
  when,
} from "./controls.js";
import { formulaControls } from "./formulaControls.js";
import { lookControls } from "./lookControls.js";
import { slider } from "./slider.js";

function materialControls(viewer: Viewer): Control[] {
  const material = () => viewer.settings.material;
  const axes = ([0, 1, 2] as const).map((axis) =>
    slider(
      `light direction ${"xyz"[axis]}`,
      bind(() => material().lightDirection, axis),
      -1,
      1,
    ),
  );
  return [
    checkbox("scene's lights", bind(material, "lights")),
    when(
      () => !material().lights,
      ...axes,
      slider("light power", bind(material, "lightPower"), 0, 3),
      slider("ambient light", bind(material, "lightAmbient")),
    ),
  ];
}

function spreadControls(viewer: Viewer): Control[] {
  const spread = () => viewer.settings.spread;
  return [
    slider("reach", bind(spread, "reach"), 0, 4),
    slider("soft edge", bind(spread, "softness")),
    buttons({
      "Spread from the middle": () => addSource(viewer),
      "All grey": () => Object.assign(viewer.subject.staging, { sources: [] }),
    }),
  ];
}

function xrayControls(viewer: Viewer): Control[] {
  return [
    ...(["opacity", "clay", "outline"] as const).map((name) =>
      slider(
        name,
        bind(() => viewer.settings.xray, name),
      ),
    ),
    note(() => reasonsOf(viewer.settings, viewer.subject).clay),
  ];
}

/** Choosing a material turns all objects back to colour, because it would not show among grey ones. */
function materialChoice(viewer: Viewer): Control {
  const binding: Binding<string> = {
    get: () => viewer.subject.staging.greyMaterial,
    set: (greyMaterial) =>
      void Object.assign(viewer.subject.staging, { greyMaterial }, greyMaterial && { stone: [] }),
  };
  const names = () => [...viewer.subject.materials.keys()].map((value) => ({ value }));
  return select("one material", binding, () => [{ value: "", label: "none" }, ...names()]);
}

/** The keyboard's equivalent of clicking an object. */
function choiceControls(viewer: Viewer, key: ChosenKey, item: Binding<string>): Control {
  const names = (): string[] => [...viewer.subject.items.keys()];
  const choose = (chosen: string[]): unknown => Object.assign(viewer.subject.staging, { [key]: chosen });
  return group(
    "Objects",
    true,
    select("object", item, () => names().map((value) => ({ value }))),
    checkbox({ stone: "is stone", kept: "is in colour", solid: "is solid" }[key], {
      get: () => viewer.subject.staging[key].includes(item.get()),
      set: () => toggleItem(viewer, item.get()),
    }),
    buttons({ "All objects": () => choose(names()), "No objects": () => choose([]) }),
    when(() => key === "stone" && viewer.subject.materials.size > 0, materialChoice(viewer)),
  );
}

/** The controls of the current mode. */
export class Panel {
  /** The object that the panel shows. */
  item = "";
  private mode = "";
  private controls: Control[] = [];

  constructor(
    private readonly viewer: Viewer,
    onEdit: (isFinal: boolean) => void,
  ) {
    byId("panel").addEventListener("edit", (event) => onEdit((event as CustomEvent).detail.isFinal));
  }

  refresh(): void {
    const { settings, subject } = this.viewer;
    if (!subject.items.has(this.item)) [this.item] = subject.items.keys();
    if (this.mode !== settings.mode) {
      this.mode = settings.mode;
      this.controls = this.createControls();
      byId("panel").replaceChildren(...this.controls.map(({ element }) => element));
    }
    for (const control of this.controls) control.refresh();
  }

  private createControls(): Control[] {
    const { viewer } = this;
    const { mode } = viewer.settings;
    const key = chosenKey(mode);
    const choice = key
      ? [
          choiceControls(
            viewer,
            key,
            bind<Panel, "item">(() => this, "item"),
          ),
        ]
      : [];
    const animate = checkbox(
      "animate",
      bind(() => viewer, "isAnimated"),
    );
    if (usesLook(mode)) return [...choice, ...lookControls(viewer, formulaControls(viewer)), animate];

    const intensity = slider(
      "intensity",
      bind(() => activeGroup(viewer.settings), "intensity"),
    );
    const own = {
      material: () => materialControls(viewer),
      objects: () => [
        slider(
          "clay",
          bind(() => viewer.settings.objects, "clay"),
        ),
        note(() => reasonsOf(viewer.settings, viewer.subject).clay),
      ],
      spread: () => spreadControls(viewer),
      xray: () => xrayControls(viewer),
    }[mode]();
    return [...choice, group("Basics", true, intensity, ...own), ...formulaControls(viewer), animate];
  }
}
