import { MathUtils } from "three";
import { byId, isShortcut } from "./page.js";

const keySteps: Record<string, number> = {
  ArrowLeft: -0.02,
  ArrowDown: -0.02,
  ArrowRight: 0.02,
  ArrowUp: 0.02,
  Home: -1,
  End: 1,
};

/** The divider between colour and result. Returns the function that shows a share, from 0 to 1. */
export function createSplit(onMove: (share: number) => void): (share: number) => void {
  const divider = byId("split");
  const toggle = byId("compare");
  let current = 0;
  const move = (share: number): void => onMove(+MathUtils.clamp(share, 0, 1).toFixed(3));

  toggle.addEventListener("click", () => move(current > 0 ? 0 : 0.5));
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

  return (share) => {
    current = share;
    divider.style.left = `${100 * share}%`;
    divider.ariaValueNow = `${Math.round(100 * share)}`;
    toggle.ariaPressed = `${share > 0}`;
  };
}
