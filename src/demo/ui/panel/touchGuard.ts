/** In CSS pixels. A finger that scrolls drifts sideways by less. */
const dragDistance = 8;

/**
 * A slider jumps to a finger at once, even to one that goes on to scroll the panel. So a touch counts only once
 * it ends as a tap or moves sideways. Call this before other listeners are added.
 */
export function guardTouches(range: HTMLInputElement, valueInUse: () => number): void {
  /** Set while a touch is undecided. */
  let startX: number | undefined;
  const accept = (): void => void range.dispatchEvent(new Event("input", { bubbles: true }));
  const revert = (): void => {
    range.valueAsNumber = valueInUse();
  };
  const decide = (outcome: () => void): void => {
    if (startX === undefined) return;
    startX = undefined;
    outcome();
  };

  range.addEventListener("pointerdown", ({ pointerType, clientX }) => {
    startX = pointerType === "touch" ? clientX : undefined;
  });
  range.addEventListener("pointermove", ({ clientX }) => {
    if (Math.abs(clientX - (startX ?? clientX)) > dragDistance) decide(accept);
  });
  range.addEventListener("pointerup", () => decide(accept));
  // A scroll cancels the pointer, but the slider follows the touch to its end.
  range.addEventListener("pointercancel", revert);
  for (const end of ["touchend", "touchcancel"]) range.addEventListener(end, () => decide(revert));
  for (const type of ["input", "change"]) {
    range.addEventListener(type, (event) => {
      if (startX !== undefined) event.stopImmediatePropagation();
    });
  }
}
