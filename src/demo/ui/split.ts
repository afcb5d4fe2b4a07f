import { MathUtils } from "three";
import { canCompareMarks, comparedSettings, type Settings } from "../settings/settings.js";
import { byId, isShortcut } from "./page.js";

const keySteps: Record<string, number> = {
  ArrowLeft: -0.02,
  ArrowDown: -0.02,
  ArrowRight: 0.02,
  ArrowUp: 0.02,
  Home: -1,
  End: 1,
};

/** The divider between the result and what it is compared with. Returns the function that shows the settings. */
export function createSplit(onChange: (changes: Partial<Settings>) => void): (settings: Settings) => void {
  const divider = byId("split");
  const toggles = { colour: byId("compare"), marks: byId("compare-marks") };
  let current = 0;
  const move = (share: number): void => onChange({ split: +MathUtils.clamp(share, 0, 1).toFixed(3) });

  for (const comparison of ["colour", "marks"] as const) {
    const toggle = toggles[comparison];
    toggle.addEventListener("click", () =>
      onChange({ comparison, split: toggle.ariaPressed === "true" ? 0 : current || 0.5 }),
    );
  }
  divider.addEventListener("pointerdown", ({ pointerId }) => divider.setPointerCapture(pointerId));
  divider.addEventListener("pointermove", ({ pointerId, clientX }) => {
    const { left, width } = byId("frame").getBoundingClientRect();
    if (divider.hasPointerCapture(pointerId)) move((clientX - left) / width);
  });
  divider.addEventListener("keydown", (event) => {
    if (isShortcut(event) || !Object.hasOwn(keySteps, event.key)) return;
    event.preventDefault();
    move(current + keySteps[event.key]);
  });

  return (settings) => {
    const compared = comparedSettings(settings);
    current = settings.split;
    divider.style.left = `${100 * current}%`;
    divider.ariaValueNow = `${Math.round(100 * current)}`;
    const sides = compared?.route === "materials" ? ["surface", "frame"] : ["frame", "surface"];
    divider.dataset.sides = compared ? `On the ${sides[0]} ◂ ▸ On the ${sides[1]}` : "";
    toggles.colour.ariaPressed = `${current > 0 && !compared}`;
    toggles.marks.ariaPressed = `${compared !== undefined}`;
    toggles.marks.hidden = !canCompareMarks(settings);
  };
}
