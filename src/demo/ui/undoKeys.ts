/** Ctrl or Cmd with Z goes back, and with Y or Shift+Z forth. */
export function listenForUndoKeys(travel: (direction: -1 | 1) => void): void {
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    travel(key === "y" || event.shiftKey ? 1 : -1);
  });
}
