import { type Levels, presets } from "three-noir";
import { changedOptions } from "../../settings/link.js";
import type { Reasons } from "../../settings/reasons.js";
import { reasonsOf } from "../../settings/reasons.js";
import { fitsLevels, type LookSettings, lookInUse, routes, type Settings } from "../../settings/settings.js";
import { takeOverLevels } from "../../view/autoLevels.js";
import type { Viewer } from "../../view/Viewer.js";
import {
  type Binding,
  bind,
  buttons,
  type Control,
  checkbox,
  colorPicker,
  group,
  note,
  select,
  when,
} from "./controls.js";
import { type SliderBinding, slider } from "./slider.js";

type Option = <Name extends keyof LookSettings>(name: Name) => Binding<LookSettings[Name]>;

/** Options that go on and off together. While off, they are at their defaults, and `shelved` keeps their values. */
function switchOf(viewer: Viewer, first: Partial<LookSettings>): Binding<boolean> {
  const names = Object.keys(first) as (keyof LookSettings)[];
  const pick = (look: object): object =>
    Object.fromEntries(names.map((name) => [name, Reflect.get(look, name)]));
  return {
    get: () => Object.keys(changedOptions(pick(viewer.settings.look))).length > 0,
    set(isOn): void {
      const { look, shelved } = viewer.settings;
      if (!isOn) Object.assign(shelved, pick(look));
      Object.assign(look, pick(isOn ? { ...first, ...shelved } : presets.plain));
    },
  };
}

function itemOf<List extends readonly number[]>(list: Binding<List>, index: number): Binding<number> {
  return {
    get: () => list.get()[index],
    set: (value) => list.set(list.get().with(index, value) as unknown as List),
  };
}

function keptColorControls(viewer: Viewer, option: Option): Control[] {
  const keeps = switchOf(viewer, { keepColor: 0xff0000, keepColors: [] });
  const others = option("keepColors");
  const nextColors = [0xffc800, 0x0060ff, 0x00ff40, 0xff00ff];
  return [
    checkbox("keep a colour", keeps),
    when(
      () => option("keepColor").get() !== null,
      colorPicker("kept colour", option("keepColor") as Binding<number>),
    ),
    ...nextColors.map((_, i) =>
      when(() => i < others.get().length, colorPicker(`kept colour ${i + 2}`, itemOf(others, i))),
    ),
    when(
      keeps.get,
      buttons(
        {
          "Keep another": () => others.set([...others.get(), nextColors[others.get().length]]),
          "Keep one fewer": () => others.set(others.get().slice(0, -1)),
        },
        (label) => others.get().length !== (label === "Keep another" ? nextColors.length : 0),
      ),
      slider("kept range", option("keepRange"), 0, 180, 1),
      slider("least saturation", option("keepSaturation")),
      slider("kept amount", option("keepAmount")),
    ),
  ];
}

/** There is no look of one shade. A drag over 1 stays at 2, and an arrow key steps across it. */
function shadesBinding({ get, set }: Binding<number>): SliderBinding {
  const setWhole = (count: number): void => set(count === 0 ? 0 : Math.max(2, Math.round(count)));
  return { get, set: setWhole, type: (count) => setWhole(count === 1 && get() === 2 ? 0 : count) };
}

function patternControls(viewer: Viewer, option: Option): Control[] {
  const patterns = ["none", "bayer", "noise", "dots", "lines"].map((value) => ({ value }));
  const pattern = option("pattern") as Binding<string>;
  const place: Binding<string> = {
    get: () => (viewer.settings.route === "materials" ? "surface" : "frame"),
    set: (value) =>
      void Object.assign(viewer.settings, { route: value === "surface" ? "materials" : "NoirRenderer" }),
  };
  return [
    select("pattern", pattern, () => patterns),
    when(() => pattern.get() !== "none", slider("pattern size", option("patternSize"), 0, 4, 0.05)),
    when(
      () => ["dots", "lines"].includes(pattern.get()),
      select("marks lie on", place, () =>
        ["frame", "surface"].map((value) => ({ value, label: `the ${value}` })),
      ),
      slider("pattern angle", option("patternAngle"), -180, 180, 1),
      checkbox("smooth marks", option("patternAntialias")),
    ),
    slider("shades", shadesBinding(option("shades")), 0, 32, 1),
    colorPicker("ink", option("inkColor")),
    colorPicker("paper", option("paperColor")),
  ];
}

function levelControls(viewer: Viewer, option: Option): Control[] {
  const level = (name: keyof Levels): Binding<number> => ({
    get: option(name).get,
    set(value): void {
      takeOverLevels(viewer.settings);
      option(name).set(value);
    },
  });
  const isAuto: Binding<boolean> = {
    get: () => fitsLevels(viewer.settings, viewer.subject),
    set: (isOn) =>
      isOn ? void Object.assign(viewer.settings, { levels: "auto" }) : takeOverLevels(viewer.settings),
  };
  return [
    checkbox("auto levels", isAuto),
    slider("black point", level("blackPoint")),
    slider("white point", level("whitePoint")),
    slider("gamma", level("gamma"), 0.1, 4),
  ];
}

function outlineControls(viewer: Viewer, option: Option): Control[] {
  const hasOutlines = switchOf(viewer, { outline: 1 });
  const hasColor = switchOf(viewer, { outlineColor: 0x1040c0 });
  return [
    checkbox("outlines", hasOutlines),
    slider("outline", option("outline")),
    when(
      hasOutlines.get,
      slider("outline size", option("outlineSize"), 0, 8, 0.1),
      slider("inner lines", option("outlineInnerSize")),
      checkbox("lines between parts", option("outlineParts")),
      slider("crease angle", option("outlineAngle"), 0, 180, 1),
      checkbox("light on dark", option("outlineInvert")),
      checkbox("coloured lines", hasColor),
      when(hasColor.get, colorPicker("outline colour", option("outlineColor") as Binding<number>)),
    ),
  ];
}

/** The options that most visitors want, and then all others in groups. `formulas` go between the two. */
export function lookControls(viewer: Viewer, formulas: Control[]): Control[] {
  const option: Option = (name) => ({
    ...bind(() => viewer.settings.look, name),
    get: () => lookInUse(viewer.settings)[name],
  });
  const route = bind<Settings, "route">(() => viewer.settings, "route") as Binding<string>;
  const hasPass = (): boolean => route.get() !== "materials";
  const reason = (key: keyof Reasons): Control => note(() => reasonsOf(viewer.settings, viewer.subject)[key]);
  const isFrozen = switchOf(viewer, { seed: 1 });
  return [
    group(
      "Basics",
      false,
      reason("tones"),
      slider("exposure", option("exposure"), -4, 4, 0.05),
      slider("contrast", option("contrast"), -1, 1),
      slider("vignette", option("vignette")),
      slider("grain", option("grain")),
      slider("intensity", option("intensity")),
      select("drawn by", route, () => Object.entries(routes).map(([value, label]) => ({ value, label }))),
    ),
    group(
      "Ink and paper",
      false,
      when(
        () => viewer.settings.mode === "noir",
        slider(
          "clay",
          bind(() => viewer.settings, "clay"),
        ),
        reason("clay"),
      ),
      ...patternControls(viewer, option),
    ),
    group("Outlines", false, reason("outlines"), ...outlineControls(viewer, option)),
    ...formulas,
    group(
      "Levels, glow and structure",
      false,
      reason("tones"),
      ...levelControls(viewer, option),
      slider("lift", option("lift")),
      when(
        hasPass,
        slider("structure", option("structure"), -1, 1),
        slider("glow", option("glow")),
        slider("glow size", option("glowSize"), 0, 4),
      ),
      reason("glow"),
    ),
    group(
      "Colour and toning",
      false,
      reason("color"),
      slider("saturation", option("saturation")),
      when(() => viewer.settings.mode === "noir", ...keptColorControls(viewer, option)),
      colorPicker("shadow tint", option("shadowTint")),
      colorPicker("highlight tint", option("highlightTint")),
      slider("keep brightness", option("preserveLuminance")),
    ),
    group(
      "Vignette shape",
      false,
      slider("vignette size", option("vignetteSize"), 0, 2),
      slider("centre across", itemOf(option("vignetteCenter"), 0)),
      slider("centre up", itemOf(option("vignetteCenter"), 1)),
      colorPicker("vignette colour", option("vignetteColor")),
    ),
    group(
      "Grain and wear",
      false,
      slider("grain size", option("grainSize"), 0.5, 8, 0.1),
      slider("flicker", option("flicker")),
      slider("dust", option("dust")),
      slider("scratches", option("scratches")),
      checkbox("freeze grain", isFrozen),
      when(isFrozen.get, slider("seed", option("seed") as Binding<number>, 0, 100, 1)),
    ),
  ];
}
