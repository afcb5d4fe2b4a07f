import { type Formula, filmFormula } from "three-noir";
import type { Stock } from "../../settings/settings.js";
import { type Binding, type Control, select } from "./controls.js";

const films = ["panchromatic", "orthochromatic", "infrared"] as const;
const filters = ["none", "yellow", "orange", "red", "green", "blue"] as const;
const stocks: Stock[] = films.flatMap((film) => filters.map((filter) => ({ film, filter })));

/** `undefined` if the filter blocks all that the film records. */
function formulaOf(stock: Stock): Formula | undefined {
  try {
    return filmFormula(stock);
  } catch {
    return undefined;
  }
}

/** A film and a filter, which together set the formula. */
export function filmControls(
  formula: Binding<Formula | "adaptive">,
  chosen: Binding<Stock | undefined>,
): Control[] {
  // Several pairs give the same weights, so the visitor's own choice is tried first.
  const inUse = (): Stock | undefined =>
    [chosen.get() ?? stocks[0], ...stocks].find(
      (stock) => JSON.stringify(formulaOf(stock)) === JSON.stringify(formula.get()),
    );

  const control = (part: keyof Stock, names: readonly string[]): Control => {
    const withName = (name: string): Stock => ({ ...(inUse() ?? stocks[0]), [part]: name });
    const binding: Binding<string> = {
      get: () => inUse()?.[part] ?? "",
      set(name): void {
        const stock = withName(name);
        chosen.set(stock);
        formula.set(formulaOf(stock) as Formula);
      },
    };
    return select(part, binding, () => [
      ...(inUse() ? [] : [{ value: "", label: "choose…", disabled: true }]),
      ...names.map((value) =>
        formulaOf(withName(value))
          ? { value }
          : { value, label: `${value} (no light would reach the film)`, disabled: true },
      ),
    ]);
  };
  return [control("film", films), control("filter", filters)];
}
