import { type CustomFormula, type Formula, fitFormula, formulaNames, type HueFormula } from "three-noir";
import { asHues, asWeights, colorsOf, pureHues } from "../../settings/restate.js";
import { activeGroup, canAdapt, groupOf, lookInUse, usesLook } from "../../settings/settings.js";
import type { Viewer } from "../../view/Viewer.js";
import { adaptedWeights, colorSample } from "../formulaSheet.js";
import { type Binding, bind, buttons, type Control, group, lazyGroup, select, when } from "./controls.js";
import { filmControls } from "./filmControls.js";
import { slider } from "./slider.js";

type AnyFormula = Formula | "adaptive";

function kindOf(formula: AnyFormula): string {
  if (typeof formula === "string") return formula;
  if ("weights" in formula) return "custom";
  return "hues" in formula ? "hue mixer" : "mixed";
}

/** Returns the formula on screen, converted to another kind. */
function restated<Kind>(
  viewer: Viewer,
  formula: AnyFormula,
  as: (formula: Formula, colors: number[][]) => Kind,
): Kind {
  return as(formula === "adaptive" ? adaptedWeights(viewer) : formula, colorsOf(colorSample(viewer)));
}

function weightControls(formula: Binding<AnyFormula>): Control[] {
  const custom = (): CustomFormula => formula.get() as CustomFormula;
  const change = (changes: object): void => formula.set({ ...custom(), ...changes });
  const weightOf = (channel: number): Binding<number> => ({
    get: () => custom().weights[channel],
    set: (value) => change({ weights: custom().weights.with(channel, value) }),
  });
  const space = {
    get: () => custom().space ?? "srgb",
    set: (value: string) => change({ space: value }),
  };
  return [
    ...["red", "green", "blue"].map((name, channel) =>
      slider(`${name} weight`, weightOf(channel), -1, 2, 0.001),
    ),
    select("space", space, () => [{ value: "srgb" }, { value: "linear" }]),
  ];
}

function hueControls(formula: Binding<AnyFormula>, viewer: Viewer): Control[] {
  let last = { key: "", hues: [] as readonly number[] };
  const hues = (): readonly number[] => {
    const now = formula.get();
    if (kindOf(now) === "hue mixer") return (now as HueFormula).hues;
    const key = JSON.stringify([now, viewer.subject.root.id]);
    if (key !== last.key) last = { key, hues: restated(viewer, now, asHues).hues };
    return last.hues;
  };
  const hueAt = (index: number): Binding<number> => ({
    get: () => hues()[index],
    set: (value) => formula.set({ hues: hues().with(index, value) } as unknown as HueFormula),
  });
  return [
    ...Object.keys(pureHues).map((name, index) => slider(name, hueAt(index), -0.5, 1.5)),
    buttons({ Auto: () => formula.set(fitFormula(colorSample(viewer), { hues: true })) }),
  ];
}

/** The current mode's formula: by name, by film and filter, by weights, or by hue. */
export function formulaControls(viewer: Viewer): Control[] {
  const formula: Binding<AnyFormula> = {
    get: () =>
      (usesLook(viewer.settings.mode) ? lookInUse(viewer.settings) : activeGroup(viewer.settings)).formula,
    set: (value) => void Object.assign(activeGroup(viewer.settings), { formula: value }),
  };
  const mixer = lazyGroup("Hue mixer", ...hueControls(formula, viewer));
  const kind: Binding<string> = {
    get: () => kindOf(formula.get()),
    set(name): void {
      if (name === "custom") formula.set(restated(viewer, formula.get(), asWeights));
      else if (name === "hue mixer") formula.set(restated(viewer, formula.get(), asHues));
      else formula.set(name as AnyFormula);
      if (name === "hue mixer") mixer.element.toggleAttribute("open", true);
    },
  };
  const kinds = () => {
    const names = [
      ...formulaNames,
      ...(canAdapt(viewer.settings) ? ["adaptive"] : []),
      "custom",
      "hue mixer",
    ];
    return [...new Set([...names, kind.get()])].map((value) => ({ value }));
  };
  return [
    group(
      "Formula, film and filter",
      false,
      select("formula", kind, kinds),
      ...filmControls(
        formula,
        bind(() => viewer.settings.stocks, groupOf(viewer.settings.mode)),
      ),
      when(() => kind.get() === "custom", ...weightControls(formula)),
    ),
    mixer,
  ];
}
