/** Ctrl or Cmd with Z undoes, and with Y or Shift+Z redoes. The keys do nothing while a dialog is open. */
export function listenForUndoKeys(travel: (direction: -1 | 1) => void): void {
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    const direction = key === "y" || event.shiftKey ? 1 : -1;
    // A number box stores the value in use as its default value. If its text differs, the visitor is still typing.
    const box = event.target as HTMLInputElement;
    const isTyping = box.type === "number" && box.value !== box.defaultValue;
    if (!isTyping) travel(direction);
    else if (direction < 0) box.value = box.defaultValue;
  });
}
