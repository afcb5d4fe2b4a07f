import { toSnippet } from "../settings/snippet.js";
import type { Viewer } from "../view/Viewer.js";
import { byId, create, showAlert, showStatus } from "./page.js";

/** Resolves to whether the browser allowed it. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export async function copyCode({ settings, subject }: Viewer): Promise<void> {
  const code = toSnippet(settings, !subject.pictureSize);
  const isCopied = await copy(code);
  byId("code-title").textContent = isCopied ? "Copied to the clipboard" : "Select this code, and copy it";
  byId("code").textContent = code;
  byId<HTMLDialogElement>("code-dialog").showModal();
}

export async function savePng(viewer: Viewer): Promise<void> {
  const download = `${viewer.subject.name.replace(/\.\w+$/, "")} (${viewer.settings.mode}).png`;
  const png = await viewer.capture();
  if (!png) {
    showAlert(`"${download}" could not be saved: the GPU could not draw it.`);
    return;
  }
  const link = create("a", { download, href: URL.createObjectURL(png) });
  link.click();
  URL.revokeObjectURL(link.href);
  showStatus(`Saved "${download}".`);
}
