import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { PNG } from "pngjs";

export const file = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(content) });
export const fixture = (name) => file(name, readFileSync(resolve(import.meta.dirname, "fixtures", name)));

/** A picture of equal columns, each of one RGB or RGBA colour. */
export function picture(name, columns, width = 120, height = 80) {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    const [red, green, blue, alpha = 255] = columns[Math.floor(((i % width) * columns.length) / width)];
    png.data.set([red, green, blue, alpha], 4 * i);
  }
  return file(name, PNG.sync.write(png));
}

// Four corners far from the origin and a thousand units wide, their UVs, two times, two positions and two scales.
export const squareData = Buffer.from(
  new Float32Array([
    ...[0, 1].flatMap((y) => [0, 1].flatMap((x) => [5000 + 1000 * x, 1000 * y, 0])),
    ...[0, 1, 1, 1, 0, 0, 1, 0],
    ...[0, 4],
    ...[0, 0, 0, 0, 3000, 0],
    ...[0, 0, 0, 1, 1, 1],
  ]).buffer,
);
const asDataUri = (bytes) => `data:application/octet-stream;base64,${bytes.toString("base64")}`;

/** A `.gltf` of an unlit square with a red texture. Its parts are embedded unless they are given a URI. `edit` changes its JSON. */
export function square(name, { buffer, image, isAnimated, isGlass, edit = () => {} } = {}) {
  const accessor = (byteOffset, count, type, more) => ({
    bufferView: 0,
    componentType: 5126,
    byteOffset,
    count,
    type,
    ...more,
  });
  const extensions = isGlass
    ? { KHR_materials_transmission: { transmissionFactor: 1 } }
    : { KHR_materials_unlit: {} };
  const rise = {
    samplers: [{ input: 2, output: 3 }],
    channels: [{ sampler: 0, target: { node: 0, path: "translation" } }],
  };
  const json = {
    asset: { version: "2.0" },
    extensionsUsed: Object.keys(extensions),
    scenes: [{ nodes: [0] }],
    nodes: [{ name: "<i>Square</i>", mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, mode: 5, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, extensions }],
    textures: [{ source: 0 }],
    images: [{ uri: image ?? asDataUri(picture("", [[255, 0, 0]], 4, 4).buffer) }],
    buffers: [{ uri: buffer ?? asDataUri(squareData), byteLength: squareData.length }],
    bufferViews: [{ buffer: 0, byteLength: squareData.length }],
    accessors: [
      accessor(0, 4, "VEC3", { min: [5000, 0, 0], max: [6000, 1000, 0] }),
      accessor(48, 4, "VEC2"),
      accessor(80, 2, "SCALAR", { min: [0], max: [4] }),
      accessor(88, 2, "VEC3"),
      accessor(112, 2, "VEC3"),
    ],
    animations: isAnimated ? [rise] : [],
  };
  edit(json);
  return file(name, JSON.stringify(json));
}

/** The square with a lit material of one linear colour. */
export function litSquare(name, color) {
  const edit = (json) => {
    json.materials = [{ pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor: 0 } }];
  };
  return square(name, { edit });
}

export const isRed = ([red, green, blue]) => red > 150 && green < 70 && blue < 70;

/** One `[pixel, x, y]` of the umbrella, which is what is red in the lower half of the street. */
export function findUmbrella(frame) {
  const reds = [...frame.pixels()].filter(([pixel, , y]) => isRed(pixel) && y > frame.height / 2);
  return reds[reds.length >> 1];
}

export function shareOf(frame, matches) {
  return [...frame.pixels()].filter(([pixel]) => matches(pixel)).length / (frame.width * frame.height);
}

export const isColorful = ([red, green, blue]) => Math.max(red, green, blue) - Math.min(red, green, blue) > 8;
