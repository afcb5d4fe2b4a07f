import type { Subject } from "../Subject.js";
import { toSnippet } from "../settings/snippet.js";
import type { Viewer } from "../view/Viewer.js";
import { showAlert, showState, showStatus } from "./messages.js";
import { byId, create } from "./page.js";

/** Resolves to whether the browser allowed it. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export async function copyCode({ settings, subject }: Viewer): Promise<void> {
  const code = toSnippet({ ...settings, street: subject.staging }, !subject.pictureSize);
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

const nextPaint = (): Promise<unknown> =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export async function savePng(viewer: Viewer): Promise<void> {
  const download = `${viewer.subject.name.replace(/\.\w+$/, "")} (${viewer.settings.mode}).png`;
  const button = byId("save");
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  showState("saving", `Saving "${download}"…`);
  // A large picture holds the page up, so the message must show first.
  await nextPaint();
  const png = viewer.isContextLost ? null : await viewer.capture();
  button.ariaBusy = "false";
  showState("saving");

  if (viewer.isContextLost || !png) {
    const cause = viewer.isContextLost
      ? "was reset. Try again once the picture is back"
      : "could not draw it";
    showAlert(`"${download}" could not be saved: the GPU ${cause}.`);
    return;
  }
  const link = create("a", { download, href: URL.createObjectURL(png) });
  link.click();
  URL.revokeObjectURL(link.href);
  showStatus(`Saved "${download}".`);
}
