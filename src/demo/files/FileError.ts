import type { WebGLRenderer } from "three";

/** The reason why a file cannot be opened. Its message follows "could not be opened:". */
export class FileError extends Error {}

export function failureMessage(fileName: string, error: unknown): string {
  // A decoder's own message would mean nothing to a visitor.
  const cause =
    error instanceof FileError ? error.message : "it is cut short, damaged, or not what its name says";
  return `"${fileName}" could not be opened: ${cause}.`;
}

const largestMegabytes = 512;

/** Throws if a file is too large, before any of it is read. `label` names the file in the message. */
export function checkSize({ size }: File, label = "it"): void {
  if (size === 0) throw new FileError(`${label} is empty`);
  if (size > largestMegabytes * 2 ** 20)
    throw new FileError(`${label} is larger than ${largestMegabytes} MB`);
}

/** A lost context reports no limits and no texture formats, so a file would be opened wrongly. */
export function checkContext(renderer: WebGLRenderer): void {
  if (renderer.getContext().isContextLost())
    throw new FileError("the GPU was reset. Try again once the picture is back");
}
