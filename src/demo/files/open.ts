import type { WebGLRenderer } from "three";
import type { Subject } from "../Subject.js";
import { type FileSet, isModel } from "./choose.js";
import { checkContext, checkSize, FileError, failureMessage } from "./FileError.js";
import { loadGltf } from "./gltf.js";
import { stageModel } from "./model.js";
import { loadOtherModel, otherModelNames } from "./otherModels.js";
import { openPicture } from "./picture.js";
import { unpack } from "./zip.js";

const gltfNames = /\.(glb|gltf)$/i;
const zipNames = /\.zip$/i;
const pictureNames = /\.(png|jpe?g|jpe|jfif|pjpe?g|webp|avif)$/i;
/** Matches the metadata files that macOS and Windows leave in folders. */
const systemFiles = /(^|\/)(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$|(^|\/)__MACOSX\//i;

export function withoutSystemFiles(files: FileSet): FileSet {
  return new Map([...files].filter(([path]) => !systemFiles.test(path)));
}

/** Lists the files to try, in order. If there is a model of any kind, the pictures are taken to be its textures. */
export function candidatesOf(files: FileSet): string[] {
  const paths = [...files.keys()].sort();
  const named = (...patterns: RegExp[]): string[] =>
    patterns.flatMap((names) => paths.filter((path) => names.test(path)));
  const groups = [
    named(gltfNames, otherModelNames, zipNames),
    paths.filter(isModel).slice(0, 1),
    named(pictureNames),
    paths.slice(0, 1),
  ];
  return groups.find((group) => group.length > 0) ?? [];
}

async function openZip(path: string, archive: File, renderer: WebGLRenderer): Promise<Subject> {
  const unpacked = withoutSystemFiles(await unpack(path, archive));
  // An archive inside another is not opened, so that the size limit holds.
  const files = new Map([...unpacked].filter(([name]) => !zipNames.test(name)));
  const [main] = candidatesOf(files);
  if (!main || !(isModel(main) || pictureNames.test(main)))
    throw new FileError("it holds no model or picture. If it holds another archive, unpack it first");
  try {
    return await openFiles(files, renderer);
  } catch (error) {
    throw new FileError(`its file ${failureMessage((files.get(main) as File).name, error).slice(0, -1)}`);
  }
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
  if (zipNames.test(path)) return openZip(path, file, renderer);
  if (gltfNames.test(path)) return stageModel(file.name, await loadGltf(path, files, used, renderer));
  if (otherModelNames.test(path)) return stageModel(file.name, await loadOtherModel(path, files, used));
  throw new FileError(
    isModel(path)
      ? "this page cannot read that kind of model. Export it as .glb, or as STL, OBJ, PLY, FBX or 3MF"
      : "it is not a glTF, STL, OBJ, PLY, FBX or 3MF model, a zip of one, or a PNG, JPEG, WebP or AVIF picture. Save it as one of those",
  );
}

/** Opens the first candidate that is not broken. If all are, it throws the first one's error. */
async function openFirstGood(files: FileSet, renderer: WebGLRenderer) {
  const failures = new Map<File, unknown>();
  for (const path of candidatesOf(files)) {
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
