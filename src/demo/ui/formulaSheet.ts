import { type Formula, fitFormula, formulaNames } from "three-noir";
import { activeGroup } from "../settings/settings.js";
import type { Viewer } from "../view/Viewer.js";
import { byId, create, snapshot } from "./page.js";

const longSide = 480;

/** Shows the current view in colour and under every formula. Choosing a tile takes its formula. */
export function showFormulaSheet(viewer: Viewer, onChange: () => void): void {
  const { settings, renderer, painter } = viewer;
  const dialog = byId<HTMLDialogElement>("sheet");
  const source = renderer.domElement;
  const scale = Math.min(1, longSide / Math.max(source.width, source.height));
  const [width, height] = [source.width, source.height].map((side) => Math.ceil(side * scale));
  // At twice a tile's size nine frames are quick, and scale down smoothly.
  renderer.setSize(2 * width, 2 * height, false);

  function tile(tag: "button" | "div", label: string): HTMLElement {
    const canvas = create("canvas", { width, height });
    snapshot(source, canvas);
    const element = create(tag, { className: "tile" });
    element.append(canvas, label);
    return element;
  }

  function formulaTile(label: string, shown: Formula, chosen: Formula | "adaptive"): HTMLElement {
    const variant = structuredClone(settings);
    activeGroup(variant).formula = shown;
    viewer.paintLook(variant);
    const button = tile("button", label);
    button.addEventListener("click", () => {
      activeGroup(settings).formula = chosen;
      dialog.close();
      onChange();
    });
    return button;
  }

  painter.paintColor(1);
  const colorTile = tile("div", "colour");
  const fitted = fitFormula(
    snapshot(source, create("canvas", { width, height })).getImageData(0, 0, width, height),
  );
  byId("tiles").replaceChildren(
    colorTile,
    ...formulaNames.map((name) => formulaTile(name, name, name)),
    settings.mode === "noir"
      ? formulaTile("adaptive", fitted, "adaptive")
      : formulaTile("fitted", fitted, fitted),
  );
  viewer.redraw();
  dialog.showModal();
}
