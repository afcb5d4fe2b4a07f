import {
  type CustomFormula,
  type Formula,
  fitFormula,
  formulaNames,
  type HueFormula,
  toGrey,
} from "three-noir";
import { activeGroup, canAdapt, groupOf, lookInUse, usesLook } from "../../settings/settings.js";
import type { Viewer } from "../../view/Viewer.js";
import { colorSample } from "../formulaSheet.js";
import { type Binding, bind, buttons, type Control, group, select, slider, when } from "./controls.js";
import { filmControls } from "./filmControls.js";

type AnyFormula = Formula | "adaptive";

const pureHues = {
  red: [1, 0, 0],
  yellow: [1, 1, 0],
  green: [0, 1, 0],
  cyan: [0, 1, 1],
  blue: [0, 0, 1],
  magenta: [1, 0, 1],
};

function kindOf(formula: AnyFormula): string {
  if (typeof formula === "string") return formula;
  if ("weights" in formula) return "custom";
  return "hues" in formula ? "hue mixer" : "mixed";
}

/** The mix that gives the pure colours the greys that they have now, so that a first drag causes no jump in them. */
function asHues(formula: AnyFormula): number[] {
  if (typeof formula === "object" && "hues" in formula) return [...formula.hues];
  return Object.values(pureHues).map(
    (color) => +toGrey(color, formula === "adaptive" ? "rec601" : formula).toFixed(3),
  );
}

function asWeights(formula: AnyFormula): CustomFormula {
  return kindOf(formula) === "custom"
    ? (formula as CustomFormula)
    : { weights: [0.299, 0.587, 0.114], space: "srgb" };
}

const toHueFormula = (hues: number[]): HueFormula => ({ hues }) as unknown as HueFormula;

function weightControls(formula: Binding<AnyFormula>): Control[] {
  const change = (changes: object): void => formula.set({ ...asWeights(formula.get()), ...changes });
  const weightOf = (channel: number): Binding<number> => ({
    get: () => asWeights(formula.get()).weights[channel],
    set: (value) => change({ weights: asWeights(formula.get()).weights.with(channel, value) }),
  });
  const space = {
    get: () => asWeights(formula.get()).space ?? "srgb",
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
  const hueAt = (index: number): Binding<number> => ({
    get: () => asHues(formula.get())[index],
    set: (value) => formula.set(toHueFormula(asHues(formula.get()).with(index, value))),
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
  const kind: Binding<string> = {
    get: () => kindOf(formula.get()),
    set(name): void {
      if (name === "custom") formula.set(asWeights(formula.get()));
      else formula.set(name === "hue mixer" ? toHueFormula(asHues(formula.get())) : (name as AnyFormula));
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
      true,
      select("formula", kind, kinds),
      ...filmControls(
        formula,
        bind(() => viewer.settings.stocks, groupOf(viewer.settings.mode)),
      ),
      when(() => kind.get() === "custom", ...weightControls(formula)),
    ),
    group("Hue mixer", false, ...hueControls(formula, viewer)),
  ];
}
