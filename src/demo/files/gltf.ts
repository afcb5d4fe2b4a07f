import { LoadingManager, type WebGLRenderer } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACO_GLTF_CONFIG, DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { type GLTF, GLTFLoader, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import type { FileSet } from "./choose.js";
import { FileError } from "./FileError.js";
import { LocalFiles } from "./LocalFiles.js";
import type { Model } from "./model.js";

/** "glTF", the first four bytes of a binary file. The file's total length is at byte 8. */
const binaryMagic = 0x46546c67;

function checkLength(bytes: ArrayBuffer): void {
  const view = new DataView(bytes);
  if (bytes.byteLength < 4 || view.getUint32(0, true) !== binaryMagic) return;
  if (bytes.byteLength < 12 || bytes.byteLength < view.getUint32(8, true))
    throw new FileError("it is cut short");
}

function unsupported(parser: GLTFParser, list: "extensionsRequired" | "extensionsUsed"): string[] {
  const names: string[] = parser.json[list] ?? [];
  return names.filter((name) => !parser.extensions[name]);
}

async function checkJson(parser: GLTFParser): Promise<void> {
  checkFactors(parser.json.materials);
  const missing = unsupported(parser, "extensionsRequired");
  if (missing.length > 0)
    throw new FileError(`it needs ${missing.join(" and ")}, which this page cannot draw`);
}

/** Checks a material's numbers. three does not, and would draw a string or `null` as black, or not at all. */
function checkFactors(value: unknown, name = ""): void {
  const isFactor = /(Factor|Cutoff|Strength|Distance|Color|^ior|^scale|^offset|^rotation)$/.test(name);
  if (isFactor && ![value].flat().every(Number.isFinite))
    throw new FileError(`the ${name} of one of its materials is not a number`);
  if (name === "extras" || typeof value !== "object") return;
  for (const [key, part] of Object.entries(value ?? {})) checkFactors(part, key);
}

/** Names need not be unique, and the loader clones a material for meshes that differ. The index identifies the original. */
function numberMaterials({ json }: GLTFParser): null {
  for (const [index, material] of (json.materials ?? []).entries())
    material.name = `${index + 1}. ${material.name || "unnamed"}`;
  return null;
}

/** Extensions for materials and textures change the look. Others, such as metadata, do not. */
function noticeOf({ parser }: GLTF): string | undefined {
  const ignored = unsupported(parser, "extensionsUsed").filter((name) => /_(materials|texture)_/.test(name));
  return ignored.length > 0
    ? `It is shown without ${ignored.join(" and ")}, which this page cannot draw.`
    : undefined;
}

/** Loads a model from the chosen files only, and adds each file that it reads to `used`. */
export async function loadGltf(
  path: string,
  files: FileSet,
  used: Set<File>,
  renderer: WebGLRenderer,
): Promise<Model> {
  const bytes = await (files.get(path) as File).arrayBuffer();
  checkLength(bytes);

  // Each loader finds its decoder on this origin. They are created for each load, because a loader remembers a failed
  // download.
  let downloadError: FileError | undefined;
  const manager = new LoadingManager(undefined, undefined, (url) => {
    if (url.startsWith("blob:") || url.startsWith("data:")) return;
    downloadError = new FileError("its decoder could not be downloaded. Check the connection, and try again");
  });
  const draco = new DRACOLoader(manager).setDecoderPath(DRACO_GLTF_CONFIG);
  const ktx2 = new KTX2Loader(manager).detectSupport(renderer);
  const local = new LocalFiles(path, files, used);
  const loader = new GLTFLoader()
    .setDRACOLoader(draco)
    .setKTX2Loader(ktx2)
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => local.pluginFor(parser))
    .register((parser) => ({ name: "checks", beforeRoot: () => checkJson(parser) }))
    .register((parser) => ({ name: "material numbers", beforeRoot: () => numberMaterials(parser) }));

  try {
    const gltf = await loader.parseAsync(bytes, "");
    if (local.textureError) throw local.textureError;
    return { scene: gltf.scene, animations: gltf.animations, notice: noticeOf(gltf) };
  } catch (error) {
    const isOld = /Unsupported asset|Legacy binary/.test(String(error));
    throw (
      downloadError ??
      (isOld ? new FileError("it is not glTF 2.0. A glTF 1.0 file must be converted first") : error)
    );
  } finally {
    for (const part of [local, draco, ktx2]) part.dispose();
  }
}
