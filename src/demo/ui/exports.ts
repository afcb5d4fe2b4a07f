import type { Subject } from "../Subject.js";
import { toSnippet } from "../settings/snippet.js";
import type { Viewer } from "../view/Viewer.js";
import { showStatus } from "./messages.js";
import { byId } from "./page.js";

/** Copies text to the clipboard, and resolves to whether the browser allowed that. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export async function copyCode({ settings, subject, printSize }: Viewer): Promise<void> {
  const code = toSnippet(settings, subject, printSize);
  const isCopied = await copy(code);
  byId("code-title").textContent = isCopied ? "Copied to the clipboard" : "Select this code, and copy it";
  byId("code").textContent = code;
  byId<HTMLDialogElement>("code-dialog").showModal();
}

/** `linked` is the built-in subject that the link shows. */
export async function copyLink(shown: Subject, linked: Subject): Promise<void> {
  const outcome = (await copy(location.href)) ? "The link is copied." : "Copy the link from the address bar.";
  const caveat = ` It leaves out "${shown.name}", and shows this look on the ${linked.name.toLowerCase()}.`;
  showStatus(outcome + (shown === linked ? "" : caveat));
}
