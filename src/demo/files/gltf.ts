import type { WebGLRenderer } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACO_GLTF_CONFIG, DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import {
  type GLTF,
  GLTFLoader,
  type GLTFLoaderPlugin,
  type GLTFParser,
} from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import type { FileSet } from "./choose.js";
import { Refusal } from "./refusal.js";
import { findSideFile } from "./sideFiles.js";

// Each finds its decoder beside itself, so the build serves them from this origin.
const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
const ktx2 = new KTX2Loader();

/** "glTF", as the first four bytes of a binary file. Its whole length stands at byte 8. */
const binaryMagic = 0x46546c67;

function checkLength(bytes: ArrayBuffer): void {
  const view = new DataView(bytes);
  if (bytes.byteLength < 4 || view.getUint32(0, true) !== binaryMagic) return;
  if (bytes.byteLength < 12 || bytes.byteLength < view.getUint32(8, true))
    throw new Refusal("it is cut short");
}

/** Points the model at the chosen files before anything loads, and adds the URLs that it makes to `urls`. */
function localFiles(parser: GLTFParser, path: string, files: FileSet, urls: string[]): GLTFLoaderPlugin {
  return {
    name: "local files",
    async beforeRoot() {
      for (const resource of [...(parser.json.buffers ?? []), ...(parser.json.images ?? [])]) {
        if (resource.uri === undefined || /^data:/i.test(resource.uri)) continue;
        resource.uri = URL.createObjectURL(findSideFile(path, resource.uri, resource.byteLength ?? 0, files));
        urls.push(resource.uri);
      }
    },
    async afterRoot() {
      // The loader goes on without a picture that it cannot decode.
      const index = (await parser.getDependencies("texture")).indexOf(null);
      if (index >= 0) throw new Refusal(`its texture number ${index + 1} is cut short or damaged`);
    },
  };
}

/** Loads a model from the chosen files alone. */
export async function loadGltf(path: string, files: FileSet, renderer: WebGLRenderer): Promise<GLTF> {
  const bytes = await (files.get(path) as File).arrayBuffer();
  checkLength(bytes);
  const urls: string[] = [];
  const loader = new GLTFLoader()
    .setDRACOLoader(draco)
    .setKTX2Loader(ktx2.detectSupport(renderer))
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => localFiles(parser, path, files, urls));
  try {
    return await loader.parseAsync(bytes, "");
  } finally {
    for (const url of urls) URL.revokeObjectURL(url);
  }
}
