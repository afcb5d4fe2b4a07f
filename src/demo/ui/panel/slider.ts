import { MathUtils } from "three";
import { create } from "../page.js";
import { type Binding, type Control, listen, row } from "./controls.js";

/** A finger must go this many pixels sideways before it moves a slider. A browser has begun to scroll by then, if it will. */
const dragThreshold = 20;

/**
 * Lets a finger drag a slider from anywhere on its row. The input itself takes no touches, because Chromium changes its
 * value at the first touch, before it knows whether the gesture is a scroll.
 */
function dragFrom(area: HTMLElement, range: HTMLInputElement): void {
  let drag: { pointerId: number; startX: number; value: number; hasBegun: boolean } | undefined;
  area.addEventListener("pointerdown", ({ target, pointerId, clientX }) => {
    const isOnInput = target instanceof HTMLInputElement;
    drag = isOnInput
      ? undefined
      : { pointerId, startX: clientX, value: range.valueAsNumber, hasBegun: false };
  });
  area.addEventListener("pointermove", ({ pointerId, clientX, buttons }) => {
    if (drag?.pointerId !== pointerId || buttons === 0) return;
    drag.hasBegun ||= Math.abs(clientX - drag.startX) >= dragThreshold;
    if (!drag.hasBegun) return;
    area.setPointerCapture(pointerId);
    range.valueAsNumber =
      drag.value + ((clientX - drag.startX) / range.clientWidth) * (Number(range.max) - Number(range.min));
    range.dispatchEvent(new Event("input"));
  });
  for (const type of ["pointerup", "pointercancel"]) {
    area.addEventListener(type, () => {
      if (drag?.hasBegun) range.dispatchEvent(new Event("change"));
      drag = undefined;
    });
  }
}

/** A binding may treat a number that is typed, or stepped with an arrow key, differently from one that is dragged to. */
export interface SliderBinding extends Binding<number> {
  type?(value: number): void;
}

/** The slider's ends move out to any value that a link or a fit has given it. */
export function slider(label: string, binding: SliderBinding, min = 0, max = 1, step = 0.01): Control {
  const range = create("input", {
    type: "range",
    min: `${min}`,
    max: `${max}`,
    step: `${step}`,
    ariaLabel: `${label} slider`,
  });
  const number = create("input", { type: "number", step: `${step}` });
  const showNumber = (): void => {
    // The arrow keys step from the default value.
    number.value = number.defaultValue = `${+binding.get().toFixed(3)}`;
  };

  listen(range, () => binding.set(range.valueAsNumber));
  const takeNumber = (): void => {
    const value = MathUtils.clamp(number.valueAsNumber, Number(range.min), Number(range.max));
    if (Number.isFinite(value)) (binding.type ?? binding.set)(value);
    showNumber();
  };
  listen(number, takeNumber, ["change"]);
  const element = row(label, range, number);
  element.classList.add("slider");
  dragFrom(element, range);
  let shown: number | undefined;
  return {
    element,
    refresh(): void {
      const value = binding.get();
      // Writing the same value again would wipe out what is being typed, and move a thumb that is being dragged.
      if (value === shown) return;
      if (value < Number(range.min)) range.min = `${Math.floor(value)}`;
      if (value > Number(range.max)) range.max = `${Math.ceil(value)}`;
      showNumber();
      shown = range.valueAsNumber = value;
    },
  };
}
