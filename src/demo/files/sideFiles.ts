import type { FileSet } from "./choose.js";
import { checkSize, Refusal } from "./refusal.js";

/** Systems differ in case, in slashes and in how they compose accents. */
const comparable = (path: string): string => path.replaceAll("\\", "/").normalize().toLowerCase();
const lastPart = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

function resolve(modelPath: string, uri: string): string {
  const parts = comparable(modelPath).split("/").slice(0, -1);
  for (const part of comparable(uri).split("/")) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The chosen file that a model refers to. It throws, so nothing is ever fetched from elsewhere. */
export function findSideFile(modelPath: string, uri: string, byteLength: number, files: FileSet): File {
  if (/^\s*([a-z][\w+.-]+:|[/\\]{2})/i.test(uri)) {
    throw new Refusal(
      `it points at a remote address, "${uri}", and this page fetches nothing from elsewhere`,
    );
  }
  // Exporters do not all escape their names, so a "%" may be just that.
  const name = uri.replace(/(%[\da-f]{2})+/gi, decodeURIComponent);
  const wanted = resolve(modelPath, name);
  const chosen = [...files].map(([path, file]) => ({ path: comparable(path), file }));
  // Files that were picked one by one have lost their folders.
  const match =
    chosen.find(({ path }) => path === wanted) ?? chosen.find(({ path }) => path === lastPart(wanted));
  if (!match)
    throw new Refusal(`its side file "${name}" is missing. Choose them together, or the whole folder`);

  checkSize(match.file, `its side file "${name}"`);
  if (match.file.size < byteLength) throw new Refusal(`its side file "${name}" is cut short`);
  return match.file;
}
