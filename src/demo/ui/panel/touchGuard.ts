/** In CSS pixels. A finger that scrolls drifts sideways by less. */
const dragDistance = 8;

/**
 * A slider jumps to a finger at once, even to one that goes on to scroll the panel. So a touch counts only once
 * it ends as a tap or moves sideways. Returns whether a touch is still undecided.
 */
export function guardTouches(range: HTMLInputElement, accept: () => void, revert: () => void): () => boolean {
  let startX: number | undefined;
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
  return () => startX !== undefined;
}
