import { byId } from "./page.js";

const statusMilliseconds = 8000;

/** The message of an ongoing state, such as a load. Other messages cover it only temporarily. */
const states = new Map<string, string>();
let timer = 0;

/** Each message replaces the previous one, whether an error or a notice. File names are inserted as text only. */
function show(status: string, alert: string): void {
  clearTimeout(timer);
  byId("status").textContent = status;
  byId("alert").textContent = alert;
  byId("dismiss").hidden = !status && !alert;
}

/** Clears the message. Call it when the visitor continues working. */
export function clearMessage(): void {
  show([...states.values()].at(-1) ?? "", "");
}

/** Shows a message that stays until the visitor continues. */
export const showAlert = (text: string): void => show("", text);
export const showNotice = (text: string): void => show(text, "");

/** Shows a message that disappears by itself. */
export function showStatus(text: string): void {
  show(text, "");
  timer = window.setTimeout(clearMessage, statusMilliseconds);
}

/** Shows an ongoing state. Without text, it ends that state. */
export function showState(cause: "gpu" | "opening" | "saving", text?: string): void {
  if (text) states.set(cause, text);
  else states.delete(cause);
  byId("progress").removeAttribute("value");
  byId("progress").hidden = !states.has("opening") && !states.has("saving");
  clearMessage();
}

/** Fills the progress bar of the current state, from 0 to 1. */
export function showProgress(fraction: number): void {
  byId<HTMLProgressElement>("progress").value = fraction;
}

export function listenForDismiss(): void {
  byId("dismiss").addEventListener("click", () => show("", ""));
  addEventListener("keydown", ({ key }) => key === "Escape" && show("", ""));
}
