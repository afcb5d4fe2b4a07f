/** Ctrl or Cmd with Z goes back, and with Y or Shift+Z forth. Nothing changes behind a dialog. */
export function listenForUndoKeys(travel: (direction: -1 | 1) => void): void {
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    const direction = key === "y" || event.shiftKey ? 1 : -1;
    // A number box holds the value in use as its default. What differs from that is still being typed.
    const box = event.target as HTMLInputElement;
    const isTyping = box.type === "number" && box.value !== box.defaultValue;
    if (!isTyping) travel(direction);
    else if (direction < 0) box.value = box.defaultValue;
  });
}
