import type { WebGLRenderer } from "three";
import type { Subject } from "../Subject.js";
import type { FileSet } from "./choose.js";
import { checkContext, checkSize, FileError } from "./FileError.js";
import { loadGltf } from "./gltf.js";
import { stageModel } from "./model.js";
import { openPicture } from "./picture.js";

const modelNames = /\.(glb|gltf)$/i;
const pictureNames = /\.(png|jpe?g|jpe|jfif|pjpe?g|webp|avif)$/i;
/** What macOS and Windows leave beside a user's files. */
const systemFiles = /(^|\/)(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$|(^|\/)__MACOSX\//i;

export function withoutSystemFiles(files: FileSet): FileSet {
  return new Map([...files].filter(([path]) => !systemFiles.test(path)));
}

/** The files that could be opened, of which the first is. Beside a model, pictures are its textures. */
export function candidatesOf(files: FileSet): string[] {
  const paths = [...files.keys()].sort();
  const [models, pictures] = [modelNames, pictureNames].map((names) =>
    paths.filter((path) => names.test(path)),
  );
  return [models, pictures].find((kind) => kind.length > 0) ?? paths;
}

async function openFile(path: string, files: FileSet, renderer: WebGLRenderer): Promise<Subject> {
  const file = files.get(path) as File;
  checkSize(file);
  checkContext(renderer);
  if (pictureNames.test(path)) return openPicture(file, renderer);
  if (!modelNames.test(path)) {
    throw new FileError("it is not a glTF model (.glb, .gltf) or a PNG, JPEG, WebP or AVIF picture");
  }
  const { gltf, notice } = await loadGltf(path, files, renderer);
  return { ...stageModel(file.name, gltf), notice };
}

export async function openFiles(files: FileSet, renderer: WebGLRenderer): Promise<Subject> {
  const [path, ...others] = candidatesOf(files);
  const subject = await openFile(path, files, renderer);
  const names = others.slice(0, 3).map((other) => `"${files.get(other)?.name}"`);
  const more = others.length > names.length ? ` and ${others.length - names.length} more` : "";
  const leftOut = others.length > 0 && `One file is shown at a time. Left out: ${names.join(", ")}${more}.`;
  return Object.assign(subject, { notice: [subject.notice, leftOut].filter(Boolean).join(" ") });
}
