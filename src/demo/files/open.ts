import type { WebGLRenderer } from "three";
import type { Subject } from "../Subject.js";
import { type FileSet, isModel } from "./choose.js";
import { checkContext, checkSize, FileError, failureMessage } from "./FileError.js";
import { loadGltf } from "./gltf.js";
import { stageModel } from "./model.js";
import { openPicture } from "./picture.js";

const gltfNames = /\.(glb|gltf)$/i;
const pictureNames = /\.(png|jpe?g|jpe|jfif|pjpe?g|webp|avif)$/i;
/** Matches the metadata files that macOS and Windows leave in folders. */
const systemFiles = /(^|\/)(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$|(^|\/)__MACOSX\//i;

export function withoutSystemFiles(files: FileSet): FileSet {
  return new Map([...files].filter(([path]) => !systemFiles.test(path)));
}

/** Chooses the file to open. If there is a model of any kind, the pictures are taken to be its textures. */
export function mainFileOf(files: FileSet): string {
  const paths = [...files.keys()].sort();
  const named = (names: RegExp): string | undefined => paths.find((path) => names.test(path));
  return named(gltfNames) ?? paths.find(isModel) ?? named(pictureNames) ?? paths[0];
}

/** Opens one file, and adds each file that it reads to `used`. */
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

/** Opens the main file. If that is a broken model, it tries the other models, and throws the first error if all fail. */
async function openFirstGood(files: FileSet, renderer: WebGLRenderer) {
  const paths = new Set([
    mainFileOf(files),
    ...[...files.keys()].filter((path) => gltfNames.test(path)).sort(),
  ]);
  const failures = new Map<File, unknown>();
  for (const path of paths) {
    const used = new Set<File>(failures.keys());
    try {
      return { subject: await openFile(path, files, used, renderer), used, failures };
    } catch (error) {
      failures.set(files.get(path) as File, error);
    }
  }
  throw [...failures.values()][0];
}

export async function openFiles(files: FileSet, renderer: WebGLRenderer): Promise<Subject> {
  const { subject, used, failures } = await openFirstGood(files, renderer);
  const failed = [...failures].map(([{ name }, error]) => failureMessage(name, error));
  const others = [...files.values()].filter((file) => !used.has(file));
  const names = others.slice(0, 8).map(({ name }) => `"${name}"`);
  const more = others.length > names.length ? ` and ${others.length - names.length} more` : "";
  const leftOut =
    others.length > 0 && `One model or picture is shown at a time. Left out: ${names.join(", ")}${more}.`;
  return Object.assign(subject, {
    isFile: true,
    notice: [subject.notice, ...failed, leftOut].filter(Boolean).join(" "),
  });
}
