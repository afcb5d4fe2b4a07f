import type { WebGLRenderer } from "three";
import type { Subject } from "../Subject.js";
import type { FileSet } from "./choose.js";
import { openPicture } from "./picture.js";
import { checkSize, Refusal } from "./refusal.js";

const modelNames = /\.(glb|gltf)$/i;
const pictureNames = /\.(png|jpe?g|webp|avif)$/i;

/** The file to open. Beside a model, pictures are its textures. */
export function mainPathOf(files: FileSet): string {
  const paths = [...files.keys()].sort();
  return (
    paths.find((path) => modelNames.test(path)) ?? paths.find((path) => pictureNames.test(path)) ?? paths[0]
  );
}

export async function openFiles(files: FileSet, renderer: WebGLRenderer): Promise<Subject> {
  const path = mainPathOf(files);
  const file = files.get(path) as File;
  checkSize(file);
  if (pictureNames.test(path)) return openPicture(file, renderer);
  if (!modelNames.test(path)) {
    throw new Refusal("it is not a glTF model (.glb, .gltf) or a PNG, JPEG, WebP or AVIF picture");
  }
  const [{ loadGltf }, { stageModel }] = await Promise.all([import("./gltf.js"), import("./model.js")]);
  return stageModel(file.name, await loadGltf(path, files, renderer));
}
