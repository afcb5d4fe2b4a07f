import type GUI from "lil-gui";
import { type CustomFormula, type FilmOptions, type Formula, filmFormula, formulaNames } from "three-noir";
import { showAlert } from "./page.js";

const films = ["panchromatic", "orthochromatic", "infrared"] as const;
const filters = ["none", "yellow", "orange", "red", "green", "blue"] as const;
const channels = ["red", "green", "blue"] as const;

/** What the film and filter controls show for weights that no pair of them gives. */
const noStock = "(edited)";

function gives(stock: FilmOptions, formula: CustomFormula): boolean {
  try {
    return formula.space === "linear" && `${filmFormula(stock).weights}` === `${formula.weights}`;
  } catch {
    // The filter blocks all that the film records.
    return false;
  }
}

function stockOf(formula: CustomFormula): { film: string; filter: string } {
  const stocks = films.flatMap((film) => filters.map((filter) => ({ film, filter })));
  return stocks.find((stock) => gives(stock, formula)) ?? { film: noStock, filter: noStock };
}

/** Controls for `holder.formula`: a name, a film and filter, or weights. Returns the function that refreshes them. */
export function addFormulaControls(
  gui: GUI,
  holder: { formula: Formula | "adaptive" },
  moreNames: string[],
): () => void {
  const form = { name: "", red: 0.299, green: 0.587, blue: 0.114, space: "srgb" as CustomFormula["space"] };
  const stock = { film: noStock, filter: noStock };

  function takeForm(): void {
    const { name, red, green, blue, space } = form;
    holder.formula = name === "custom" ? { weights: [red, green, blue], space } : (name as Formula);
  }

  function takeStock(): void {
    const chosen = Object.entries(stock).filter(([, choice]) => choice !== noStock);
    try {
      holder.formula = filmFormula(Object.fromEntries(chosen));
    } catch (error) {
      showAlert((error as Error).message);
    }
  }

  gui
    .add(form, "name", [...formulaNames, ...moreNames, "custom"])
    .name("formula")
    .onChange(takeForm);
  const custom = [
    gui.add(stock, "film", [...films]).onChange(takeStock),
    gui.add(stock, "filter", [...filters]).onChange(takeStock),
    ...channels.map((channel) =>
      gui.add(form, channel, -1, 2, 0.001).name(`${channel} weight`).onChange(takeForm),
    ),
    gui.add(form, "space", ["srgb", "linear"]).onChange(takeForm),
  ];

  return () => {
    const { formula } = holder;
    const isCustom = typeof formula === "object";
    form.name = isCustom ? "custom" : formula;
    if (isCustom) {
      [form.red, form.green, form.blue] = formula.weights;
      form.space = formula.space ?? "srgb";
      Object.assign(stock, stockOf(formula));
    }
    for (const controller of custom) controller.show(isCustom);
  };
}
