/** In CSS pixels. A finger that taps slips by less. */
const dragDistance = 8;

/**
 * A slider jumps to a finger at once, even to one that goes on to scroll the panel. So a touch counts only once
 * it ends as a tap, or sets off more sideways than up or down. Call this before other listeners are added.
 */
export function guardTouches(range: HTMLInputElement, valueInUse: () => number): void {
  /** Set while a touch does not count. */
  let touch: { x: number; y: number; isScroll: boolean } | undefined;
  const accept = (): void => {
    if (!touch || touch.isScroll) return;
    touch = undefined;
    range.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const revert = (): void => {
    range.valueAsNumber = valueInUse();
  };

  range.addEventListener("pointerdown", ({ pointerType, clientX: x, clientY: y }) => {
    touch = pointerType === "touch" ? { x, y, isScroll: false } : undefined;
  });
  range.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!touch) return;
    const [across, down] = [Math.abs(clientX - touch.x), Math.abs(clientY - touch.y)];
    if (Math.max(across, down) <= dragDistance) return;
    touch.isScroll ||= down >= across;
    accept();
  });
  range.addEventListener("pointerup", accept);
  // A scroll cancels the pointer, but the slider follows the touch to its end.
  range.addEventListener("pointercancel", revert);
  for (const end of ["touchend", "touchcancel"]) {
    range.addEventListener(end, () => {
      if (touch) revert();
      touch = undefined;
    });
  }
  for (const type of ["input", "change"]) {
    range.addEventListener(type, (event) => {
      if (touch) event.stopImmediatePropagation();
    });
  }
}
