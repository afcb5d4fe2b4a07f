import {
  Group,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  Texture,
  type WebGLRenderer,
} from "three";
import type { Subject, Viewpoint } from "../Subject.js";
import { fillingDistance } from "../view/CameraControls.js";
import { checkContext } from "./FileError.js";

/** Chromium gives a canvas no more pixels than this, and a picture is saved through the canvas. */
const largestArea = 5760 ** 2;

const home: Viewpoint = { camera: [0, 0, fillingDistance], target: [0, 0, 0] };

/** A bitmap is upright by its EXIF data. three premultiplies as it blends. */
const decode = (source: ImageBitmapSource, options?: ImageBitmapOptions): Promise<ImageBitmap> =>
  createImageBitmap(source, { premultiplyAlpha: "none", ...options });

export async function openPicture(file: File, renderer: WebGLRenderer): Promise<Subject> {
  let bitmap = await decode(file);
  let notice: string | undefined;
  const { width, height } = bitmap;
  const gl = renderer.getContext();
  checkContext(renderer);
  const largestSide = Math.min(
    renderer.capabilities.maxTextureSize,
    gl.getParameter(gl.MAX_RENDERBUFFER_SIZE),
  );
  const scale = Math.min(largestSide / Math.max(width, height), Math.sqrt(largestArea / (width * height)));
  if (scale < 1) {
    const [resizeWidth, resizeHeight] = [width, height].map((side) => Math.max(1, Math.floor(side * scale)));
    const original = bitmap;
    bitmap = await decode(original, { resizeWidth, resizeHeight, resizeQuality: "high" });
    original.close();
    notice = `At ${width} × ${height} it is larger than this GPU allows, so it is scaled down to ${resizeWidth} × ${resizeHeight}.`;
  }

  const map = Object.assign(new Texture(bitmap), { colorSpace: SRGBColorSpace, needsUpdate: true });
  // WebGL does not flip a bitmap as it uploads it.
  map.repeat.y = -1;
  map.offset.y = 1;
  const shortSide = Math.min(bitmap.width, bitmap.height);
  const geometry = new PlaneGeometry(bitmap.width / shortSide, bitmap.height / shortSide);
  const mesh = new Mesh(geometry, new MeshBasicMaterial({ map, transparent: true }));
  return {
    name: file.name,
    root: new Group().add(mesh),
    items: new Map([["Picture", mesh]]),
    staging: { ...home, stone: ["Picture"], kept: [], sources: [[0, 0, 0]] },
    home,
    limits: {},
    reach: 0.3,
    pictureSize: { width: bitmap.width, height: bitmap.height },
    notice,
    dispose() {
      for (const each of [map, geometry, mesh.material]) each.dispose();
      bitmap.close();
    },
  };
}
