import type { WebGLRenderer } from "three";
import { type FileSet, filesOfDrop, filesOfInput } from "../files/choose.js";
import { mainPathOf, openFiles } from "../files/open.js";
import { causeOf } from "../files/refusal.js";
import type { Subject } from "../Subject.js";
import { byId, showAlert, showStatus } from "./page.js";

/** Opens what the visitor picks or drops. A file that fails leaves the page as it was. */
export function listenForFiles(renderer: WebGLRenderer, onOpen: (subject: Subject) => void): void {
  const progress = byId<HTMLProgressElement>("progress");
  let latest: FileSet | undefined;

  async function open(files: FileSet): Promise<void> {
    if (files.size === 0) return;
    latest = files;
    const name = files.get(mainPathOf(files))?.name;
    showStatus(`Opening "${name}"…`);
    progress.hidden = false;
    try {
      const subject = await openFiles(files, renderer);
      if (latest !== files) return subject.dispose?.();
      onOpen(subject);
      showStatus(subject.notice ? `Opened "${name}". ${subject.notice}` : "");
    } catch (error) {
      if (latest === files) showAlert(`"${name}" could not be opened: ${causeOf(error)}.`);
    } finally {
      if (latest === files) progress.hidden = true;
    }
  }

  for (const input of document.querySelectorAll<HTMLInputElement>("input[type=file]")) {
    input.addEventListener("change", () => {
      open(filesOfInput(input));
      // So that choosing the same file again is a change.
      input.value = "";
    });
  }
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  for (const type of ["dragleave", "drop"])
    addEventListener(type, () => document.body.classList.remove("dropping"));
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const files = await filesOfDrop(event.dataTransfer as DataTransfer);
    if (files.size === 0) showAlert("What was dropped holds no files.");
    await open(files);
  });
}
