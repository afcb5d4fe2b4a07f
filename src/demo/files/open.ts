import type { WebGLRenderer } from "three";
import type { Subject } from "../Subject.js";
import { type FileSet, isModel } from "./choose.js";
import { checkContext, checkSize, FileError } from "./FileError.js";
import { loadGltf } from "./gltf.js";
import { stageModel } from "./model.js";
import { openPicture } from "./picture.js";

const gltfNames = /\.(glb|gltf)$/i;
const pictureNames = /\.(png|jpe?g|jpe|jfif|pjpe?g|webp|avif)$/i;
/** What macOS and Windows leave beside a user's files. */
const systemFiles = /(^|\/)(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$|(^|\/)__MACOSX\//i;

export function withoutSystemFiles(files: FileSet): FileSet {
  return new Map([...files].filter(([path]) => !systemFiles.test(path)));
}

/** The file to open. Beside a model of any kind, pictures are its textures. */
export function mainFileOf(files: FileSet): string {
  const paths = [...files.keys()].sort();
  const named = (names: RegExp): string | undefined => paths.find((path) => names.test(path));
  return named(gltfNames) ?? paths.find(isModel) ?? named(pictureNames) ?? paths[0];
}

/** It adds each file that it reads to `used`. */
async function openFile(
  path: string,
  files: FileSet,
  used: Set<File>,
  renderer: WebGLRenderer,
): Promise<Subject> {
  const file = files.get(path) as File;
  used.add(file);
  checkSize(file);
  checkContext(renderer);
  if (pictureNames.test(path)) return openPicture(file, renderer);
  if (!gltfNames.test(path)) {
    throw new FileError("it is not a glTF model (.glb, .gltf) or a PNG, JPEG, WebP or AVIF picture");
  }
  const { gltf, notice } = await loadGltf(path, files, used, renderer);
  return { ...stageModel(file.name, gltf), notice };
}

export async function openFiles(files: FileSet, renderer: WebGLRenderer): Promise<Subject> {
  const used = new Set<File>();
  const subject = await openFile(mainFileOf(files), files, used, renderer);
  const others = [...files.values()].filter((file) => !used.has(file));
  const names = others.slice(0, 8).map(({ name }) => `"${name}"`);
  const more = others.length > names.length ? ` and ${others.length - names.length} more` : "";
  const leftOut =
    others.length > 0 && `One model or picture is shown at a time. Left out: ${names.join(", ")}${more}.`;
  return Object.assign(subject, { notice: [subject.notice, leftOut].filter(Boolean).join(" ") });
}
