import { byId } from "./page.js";

const statusMilliseconds = 8000;

/** What stays true until its cause ends, as a load does. Another message covers it only for a while. */
const states = new Map<string, string>();
let timer = 0;

/** Each message replaces the last, of either kind. File names reach the page as text only. */
function show(status: string, alert: string): void {
  clearTimeout(timer);
  byId("status").textContent = status;
  byId("alert").textContent = alert;
  byId("dismiss").hidden = !status && !alert;
}

/** For when the visitor goes on working. */
export function clearMessage(): void {
  show([...states.values()].at(-1) ?? "", "");
}

/** Stays until the visitor goes on. */
export const showAlert = (text: string): void => show("", text);
export const showNotice = (text: string): void => show(text, "");

/** Leaves by itself. */
export function showStatus(text: string): void {
  show(text, "");
  timer = window.setTimeout(clearMessage, statusMilliseconds);
}

/** Shows what is going on or, with no text, says that it is over. */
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
