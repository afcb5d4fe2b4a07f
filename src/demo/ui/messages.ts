import { byId } from "./page.js";

const statusMilliseconds = 8000;

/** The message of an ongoing state, such as a load. Other messages cover it only temporarily. */
const states = new Map<string, string>();
let timer = 0;

/** An alert and a status show side by side, so that news of one task does not hide another's failure. File names stay text. */
function show(id: "status" | "alert", text: string): void {
  if (id === "status") clearTimeout(timer);
  byId(id).textContent = text;
  byId("dismiss").hidden = !byId("status").textContent && !byId("alert").textContent;
}

const showOngoing = (): void => show("status", [...states.values()].at(-1) ?? "");

/** Clears the messages. Call it when the visitor continues working. */
export function clearMessage(): void {
  show("alert", "");
  showOngoing();
}

/** Shows a message that stays until the visitor continues. */
export const showAlert = (text: string): void => show("alert", text);
export const showNotice = (text: string): void => show("status", text);

/** Shows a message that disappears by itself. */
export function showStatus(text: string): void {
  show("status", text);
  timer = window.setTimeout(showOngoing, statusMilliseconds);
}

/** Shows an ongoing state. Without text, it ends that state. */
export function showState(cause: "gpu" | "opening" | "saving", text?: string): void {
  if (text) states.set(cause, text);
  else states.delete(cause);
  byId("progress").removeAttribute("value");
  byId("progress").hidden = !states.has("opening") && !states.has("saving");
  if (text) clearMessage();
  else showOngoing();
}

/** Fills the progress bar of the current state, from 0 to 1. */
export function showProgress(fraction: number): void {
  byId<HTMLProgressElement>("progress").value = fraction;
}

export function listenForDismiss(): void {
  const dismiss = (): void => {
    for (const id of ["status", "alert"] as const) show(id, "");
  };
  byId("dismiss").addEventListener("click", dismiss);
  addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
}
