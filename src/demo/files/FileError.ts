import type { WebGLRenderer } from "three";
import { isModel } from "./choose.js";

/** The reason why a file cannot be opened. Its message follows "could not be opened:". */
export class FileError extends Error {}

export function failureMessage(fileName: string, error: unknown): string {
  return `"${fileName}" could not be opened: ${causeOf(fileName, error)}.`;
}

/** A decoder's own message would mean nothing to a visitor. */
function causeOf(fileName: string, error: unknown): string {
  if (error instanceof FileError) return error.message;
  if (/dynamically imported module|module script/i.test(String(error)))
    return "its loader could not be downloaded. Check the connection, and reload the page";
  return isModel(fileName)
    ? "it is cut short, damaged, not what its name says, or beyond three's loader. Export it again, as .glb"
    : "it is cut short, damaged, or not what its name says. Save it again";
}

const largestMegabytes = 512;

/** Throws if a file is too large, before any of it is read. `label` names the file in the message. */
export function checkSize({ size }: { size: number }, label = "it"): void {
  if (size === 0) throw new FileError(`${label} is empty`);
  if (size > largestMegabytes * 2 ** 20)
    throw new FileError(`${label} is larger than ${largestMegabytes} MB. Save a smaller one`);
}

/** A lost context reports no limits and no texture formats, so a file would be opened wrongly. */
export function checkContext(renderer: WebGLRenderer): void {
  if (renderer.getContext().isContextLost())
    throw new FileError("the GPU was reset. Try again once the picture is back");
}
