import type { FileSet } from "./choose.js";
import { checkSize, FileError } from "./FileError.js";

/** Systems differ in case, in slashes and in how they compose accents. */
const partsOf = (path: string): string[] => path.replaceAll("\\", "/").normalize().toLowerCase().split("/");

function resolve(modelPath: string, name: string): string[] {
  const parts = partsOf(modelPath).slice(0, -1);
  for (const part of partsOf(name)) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts;
}

/** Exporters do not all escape their names, so a "%" may be just that. */
function unescaped(uri: string): string {
  return uri.replace(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** How well a chosen file fits: by the parts at the end of its path that agree, and best of all in whole. */
function fitOf(wanted: string[], path: string): number {
  const parts = partsOf(path);
  if (parts.join("/") === wanted.join("/")) return Number.POSITIVE_INFINITY;
  const different = parts.toReversed().findIndex((part, i) => part !== wanted.at(-1 - i));
  return different < 0 ? parts.length : different;
}

/** The chosen file that a model refers to. It throws, so nothing is ever fetched from elsewhere. */
export function findSideFile(modelPath: string, uri: string, byteLength: number, files: FileSet): File {
  if (/^\s*((?!file:)[a-z][\w+.-]+:|\/\/)/i.test(uri)) {
    throw new FileError(
      `it points at a remote address, "${uri}", and this page fetches nothing from elsewhere`,
    );
  }
  const name = unescaped(uri);
  const spellings = [name, uri].map((spelling) => resolve(modelPath, spelling));
  // Files that were picked one by one have lost their folders, and a model may name its author's.
  const [best, second] = [...files]
    .map(([path, file]) => ({ file, fit: Math.max(...spellings.map((wanted) => fitOf(wanted, path))) }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => Number(b.fit > a.fit) - Number(a.fit > b.fit));
  if (!best)
    throw new FileError(`its side file "${name}" is missing. Choose them together, or the whole folder`);
  if (best.fit === second?.fit && Number.isFinite(best.fit)) {
    throw new FileError(
      `its side file "${name}" is not where it says, and several other files have that name`,
    );
  }

  checkSize(best.file, `its side file "${name}"`);
  if (best.file.size < byteLength) throw new FileError(`its side file "${name}" is cut short`);
  return best.file;
}
