import { type FileSet, isModel } from "./choose.js";
import { checkSize, FileError } from "./FileError.js";

/** Normalises a path, because operating systems differ in slashes and in how they compose accents. */
const partsOf = (path: string): string[] => path.replaceAll("\\", "/").normalize().split("/");

function resolve(modelPath: string, name: string): string[] {
  const parts = partsOf(modelPath).slice(0, -1);
  for (const part of partsOf(name)) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts;
}

/** Not all exporters escape their file names, so a "%" may be a literal one. */
export function unescaped(uri: string): string {
  return uri.replace(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** A score of at least this means that the whole path matches. */
const whole = 1000;

/**
 * Scores a chosen file by how many trailing parts of its path match. A whole match is best, and letter case breaks a
 * tie.
 */
function fitOf(wanted: string[], path: string): number {
  const agreeing = (spell: (part?: string) => unknown): number => {
    const parts = partsOf(path).toReversed();
    const different = parts.findIndex((part, i) => spell(part) !== spell(wanted.at(-1 - i)));
    if (different >= 0) return different;
    return parts.length === wanted.length ? whole : parts.length;
  };
  return agreeing((part) => part?.toLowerCase()) + agreeing((part) => part) / (2 * whole);
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/**
 * Tells whether a file belongs to another model: the nearest folder above it that contains a model is not this
 * model's.
 */
function isAnotherModels(path: string, modelPath: string, files: FileSet): boolean {
  const folders = [...files.keys()].filter(isModel).map(folderOf);
  const [nearest] = folders.filter((folder) => path.startsWith(folder)).sort((a, b) => b.length - a.length);
  return nearest !== undefined && nearest !== folderOf(modelPath);
}

/** Returns the chosen file that a model refers to. It throws if there is none, so nothing is fetched from elsewhere. */
export function findSideFile(modelPath: string, uri: string, byteLength: number, files: FileSet): File {
  if (/^\s*((?!file:)[a-z][\w+.-]+:|\/\/)/i.test(uri)) {
    throw new FileError(
      `it points at a remote address, "${uri}", and this page fetches nothing from elsewhere`,
    );
  }
  const name = unescaped(uri);
  const spellings = [name, uri].map((spelling) => resolve(modelPath, spelling));
  // Files that were picked one by one have no folders, and a model may refer to a folder on its author's machine.
  const [best, second] = [...files]
    .map(([path, file]) => ({ path, file, fit: Math.max(...spellings.map((wanted) => fitOf(wanted, path))) }))
    .filter(({ path, fit }) => fit >= whole || (fit > 0 && !isAnotherModels(path, modelPath, files)))
    .sort((a, b) => b.fit - a.fit);
  if (!best)
    throw new FileError(`its side file "${name}" is missing. Choose them together, or the whole folder`);
  if (best.fit === second?.fit && best.fit < whole) {
    throw new FileError(
      `its side file "${name}" is not where it says, and several other files have that name`,
    );
  }

  checkSize(best.file, `its side file "${name}"`);
  if (best.file.size < byteLength) throw new FileError(`its side file "${name}" is cut short`);
  return best.file;
}
