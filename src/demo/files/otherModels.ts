import {
  type BufferGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  Points,
  PointsMaterial,
} from "three";
import type { FileSet } from "./choose.js";
import { FileError } from "./FileError.js";
import { LooseTextures } from "./LooseTextures.js";
import type { Model } from "./model.js";
import { checkArchive } from "./zip.js";

// The formats other than glTF. Each loader is downloaded on first use.

type Parse = (file: File, textures: LooseTextures) => Promise<Object3D>;

function meshOf(geometry: BufferGeometry, name: string): Mesh {
  const vertexColors = geometry.hasAttribute("color");
  // These files have no materials, and their faces are often wound the wrong way.
  const material = new MeshStandardMaterial({
    color: vertexColors ? "white" : "#d9a05b",
    vertexColors,
    roughness: 0.6,
    side: DoubleSide,
  });
  return Object.assign(new Mesh(geometry, material), { name });
}

/** Returns a file's text as the loaders expect it: with no byte order mark, and with a bare line feed after each line. */
const plainTextOf = async (file: File): Promise<string> =>
  (await file.text()).replace(/(?<! )(?: *\r\n?| +\n)/g, "\n");

/** Files for 3D printers have z up. */
const upright = (model: Object3D): Object3D => new Group().add(model).rotateX(-Math.PI / 2);

const parsers: Record<string, Parse> = {
  async stl(file) {
    const { STLLoader } = await import("three/addons/loaders/STLLoader.js");
    const bytes = await file.arrayBuffer();
    // A binary file has 84 bytes and then 50 for each face. The loader would allocate whatever number of faces it states.
    const isText =
      /^\s*solid/.test(await file.slice(0, 9).text()) && /endsolid/.test(await file.slice(-512).text());
    if (!isText && bytes.byteLength < 84 + 50 * new DataView(bytes).getUint32(80, true))
      throw new FileError("it is cut short, or is not an STL file");
    const geometry = new STLLoader().parse(bytes);
    // Many programs write zeros for the normals.
    geometry.computeVertexNormals();
    return upright(meshOf(geometry, file.name));
  },

  async ply(file) {
    const { PLYLoader } = await import("three/addons/loaders/PLYLoader.js");
    const isText = /format\s+ascii/.test(await file.slice(0, 1024).text());
    const geometry = new PLYLoader().parse(await (isText ? plainTextOf(file) : file.arrayBuffer()));
    if (!geometry.index && !geometry.hasAttribute("uv"))
      return new Points(
        geometry,
        new PointsMaterial({ size: 0.02, vertexColors: geometry.hasAttribute("color") }),
      );
    if (!geometry.hasAttribute("normal")) geometry.computeVertexNormals();
    return meshOf(geometry, file.name);
  },

  async obj(file, textures) {
    const [{ OBJLoader }, { MTLLoader }] = await Promise.all([
      import("three/addons/loaders/OBJLoader.js"),
      import("three/addons/loaders/MTLLoader.js"),
    ]);
    const text = await plainTextOf(file);
    const libraries = [...text.matchAll(/^\s*mtllib\s+(.*\S)/gm)].flatMap(
      ([, name]) => textures.find(name) ?? [],
    );
    const materials = await Promise.all(libraries.map(plainTextOf));
    return new OBJLoader()
      .setMaterials(new MTLLoader(textures.manager).parse(materials.join("\n"), ""))
      .parse(text);
  },

  async fbx(file, textures) {
    const { FBXLoader } = await import("three/addons/loaders/FBXLoader.js");
    return new FBXLoader(textures.manager).parse(await file.arrayBuffer(), "");
  },

  async "3mf"(file, textures) {
    const { ThreeMFLoader } = await import("three/addons/loaders/3MFLoader.js");
    const bytes = await file.arrayBuffer();
    await checkArchive(new Uint8Array(bytes));
    return upright(new ThreeMFLoader(textures.manager).parse(bytes));
  },
};

export const otherModelNames = new RegExp(`\\.(${Object.keys(parsers).join("|")})$`, "i");

/** Loads a model from the chosen files only, and adds each file that it reads to `used`. */
export async function loadOtherModel(path: string, files: FileSet, used: Set<File>): Promise<Model> {
  const textures = new LooseTextures(path, files, used);
  const scene = await parsers[path.slice(path.lastIndexOf(".") + 1).toLowerCase()](
    files.get(path) as File,
    textures,
  );
  await textures.finish(scene);
  const missing = [...textures.missing].slice(0, 8).map((name) => `"${name}"`);
  return {
    scene,
    animations: scene.animations,
    notice:
      missing.length > 0
        ? `It is shown without ${missing.join(", ")}. Choose a model together with its side files, or its whole folder.`
        : undefined,
  };
}
