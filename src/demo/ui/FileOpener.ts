import type { WebGLRenderer } from "three";
import { type FileSet, filesOfDrop, filesOfInput } from "../files/choose.js";
import { failureMessage } from "../files/FileError.js";
import { candidatesOf, openFiles, withoutSystemFiles } from "../files/open.js";
import type { Subject } from "../Subject.js";
import { showAlert, showNotice, showState, showStatus } from "./messages.js";
import { isSaving } from "./save.js";

/** Opens what the visitor picks or drops. A file that fails leaves the page as it was. */
export class FileOpener {
  /** The files that are being opened. If a load finds other files here, a later load has replaced it. */
  private current: FileSet | undefined;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly onOpen: (subject: Subject) => void,
  ) {
    for (const input of document.querySelectorAll<HTMLInputElement>("input[type=file]")) this.listenTo(input);
    addEventListener("dragover", (event) => {
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    for (const type of ["dragleave", "drop"])
      addEventListener(type, () => document.body.classList.remove("dropping"));
    addEventListener("drop", async (event) => {
      event.preventDefault();
      await this.open(await filesOfDrop(event.dataTransfer as DataTransfer));
    });
  }

  /** Ends a load, or cancels one that is in progress. */
  stop(): void {
    this.current = undefined;
    showState("opening");
  }

  private listenTo(input: HTMLInputElement): void {
    input.addEventListener("change", () => {
      this.open(filesOfInput(input));
      // Clearing the input lets the same file fire a change event again.
      input.value = "";
    });
    // A browser may report an empty folder just as it does a closed dialog.
    if (!input.webkitdirectory) return;
    input.addEventListener("cancel", () =>
      showStatus("No folder was opened: none was chosen, or it is empty."),
    );
  }

  private async open(chosen: FileSet): Promise<void> {
    if (isSaving()) return showAlert("A picture is being saved. Open the file once that is done.");
    const files = withoutSystemFiles(chosen);
    if (files.size === 0) return showAlert("There is nothing to open: what was chosen holds no files.");
    const { name } = files.get(candidatesOf(files)[0]) as File;
    this.current = files;
    showState("opening", `Opening "${name}"…`);

    const isOvertaken = (): boolean => this.current !== files;
    let subject: Subject | undefined;
    try {
      subject = await openFiles(files, this.renderer);
      if (isOvertaken()) return subject.dispose?.();
      this.onOpen(subject);
      this.stop();
      if (subject.notice) showNotice(`Opened "${subject.name}". ${subject.notice}`);
    } catch (error) {
      subject?.dispose?.();
      if (isOvertaken()) return;
      this.stop();
      showAlert(failureMessage(name, error));
    }
  }
}
