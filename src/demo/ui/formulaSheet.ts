import { type CustomFormula, type Formula, fitFormula, formulaNames, presets } from "three-noir";
import { colorsOf, weightsBehind } from "../settings/restate.js";
import { activeGroup, type LookSettings } from "../settings/settings.js";
import type { Viewer } from "../view/Viewer.js";
import { byId, create, snapshot } from "./page.js";

const longSide = 480;

/** A canvas of the view's shape, and of a tile's size. */
function smallCanvas({ width, height }: HTMLCanvasElement): HTMLCanvasElement {
  const scale = Math.min(1, longSide / Math.max(width, height));
  return create("canvas", { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
}

/** The current view in colour, to fit a formula to. */
export const colorSample = (viewer: Viewer): ImageData =>
  sampleOf(viewer, () => viewer.subjectRenderer.renderColor());

/** Returns the weights that the adaptive formula has reached, from the view in colour and under that formula alone. */
export function adaptedWeights(viewer: Viewer): CustomFormula {
  if (viewer.linkedWeights) return viewer.linkedWeights;
  const look = { ...presets.plain, formula: "adaptive" } as LookSettings;
  const colors = colorsOf(colorSample(viewer));
  const greys = colorsOf(
    sampleOf(viewer, () => viewer.subjectRenderer.render({ ...viewer.settings, clay: 0 }, look)),
  );
  return weightsBehind(
    colors,
    greys.map(([grey]) => grey),
  );
}

/** Draws on the canvas, and then asks for the frame to be drawn again. */
function sampleOf(viewer: Viewer, draw: () => void): ImageData {
  const canvas = smallCanvas(viewer.renderer.domElement);
  draw();
  viewer.repaint();
  return snapshot(viewer.renderer.domElement, canvas).getImageData(0, 0, canvas.width, canvas.height);
}

/** Shows the current view in colour and under every formula. Choosing a tile changes only the formula. */
export function showFormulaSheet(viewer: Viewer, onChange: () => void): void {
  const { settings, renderer } = viewer;
  const dialog = byId<HTMLDialogElement>("sheet");
  const { width, height } = smallCanvas(renderer.domElement);
  // At twice a tile's size nine frames are quick, and scale down smoothly.
  renderer.setSize(2 * width, 2 * height, false);

  function tile(tag: "button" | "div", label: string): HTMLElement {
    const canvas = create("canvas", { width, height });
    snapshot(renderer.domElement, canvas);
    const element = create(tag, { className: "tile" });
    element.append(canvas, label);
    return element;
  }

  function formulaTile(label: string, formula: Formula): HTMLElement {
    const variant = structuredClone(settings);
    activeGroup(variant).formula = formula;
    viewer.renderLook(variant);
    const button = tile("button", label);
    button.addEventListener("click", () => {
      activeGroup(settings).formula = formula;
      dialog.close();
      onChange();
    });
    return button;
  }

  const fitted = fitFormula(colorSample(viewer));
  byId("tiles").replaceChildren(
    tile("div", "colour"),
    ...formulaNames.map((name) => formulaTile(name, name)),
    formulaTile("adaptive, to this view", fitted),
  );
  dialog.showModal();
}
