import {
  AmbientLight,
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
import { takeWebpOrientation } from "./webpOrientation.js";

/** The most pixels that Chromium allows a canvas. A picture is saved through the canvas. */
const largestArea = 5760 ** 2;

const home: Viewpoint = { camera: [0, 0, fillingDistance], target: [0, 0, 0] };

/** The bitmap is turned upright by its EXIF data. Its alpha stays straight, because three premultiplies as it blends. */
const decode = (source: ImageBitmapSource, options?: ImageBitmapOptions): Promise<ImageBitmap> =>
  createImageBitmap(source, { premultiplyAlpha: "none", ...options });

/**
 * Maps a bitmap, whose first row is its top, onto a plane by its EXIF orientation. Orientations 5 to 8 swap rows and
 * columns.
 */
function layOut({ attributes: { uv } }: PlaneGeometry, orientation: number): void {
  for (let i = 0; i < uv.count; i++) {
    const [across, down] = [uv.getX(i), 1 - uv.getY(i)];
    const [u, v] = orientation > 4 ? [down, across] : [across, down];
    uv.setXY(
      i,
      [2, 3, 7, 8].includes(orientation) ? 1 - u : u,
      [3, 4, 6, 7].includes(orientation) ? 1 - v : v,
    );
  }
}

export async function openPicture(file: File, renderer: WebGLRenderer): Promise<Subject> {
  const { unturned, orientation } = await takeWebpOrientation(file);
  const uprightSize = ({ width, height }: ImageBitmap) =>
    orientation > 4 ? { width: height, height: width } : { width, height };
  let bitmap = await decode(unturned);
  let notice: string | undefined;
  const { width, height } = bitmap;
  const gl = renderer.getContext();
  checkContext(renderer);
  const largestSide = Math.min(
    renderer.capabilities.maxTextureSize,
    gl.getParameter(gl.MAX_RENDERBUFFER_SIZE),
  );
  const bySide = largestSide / Math.max(width, height);
  const scale = Math.min(bySide, Math.sqrt(largestArea / (width * height)));
  if (scale < 1) {
    const [resizeWidth, resizeHeight] = [width, height].map((side) => Math.max(1, Math.floor(side * scale)));
    const original = bitmap;
    bitmap = await decode(original, { resizeWidth, resizeHeight, resizeQuality: "high" });
    const [before, after] = [original, bitmap].map((each) => Object.values(uprightSize(each)).join(" × "));
    const cause =
      scale === bySide ? "is larger than this GPU allows" : "has more pixels than a browser's canvas holds";
    notice = `At ${before} it ${cause}, so it is scaled down to ${after}.`;
    original.close();
  }

  const map = Object.assign(new Texture(bitmap), { colorSpace: SRGBColorSpace, needsUpdate: true });
  const pictureSize = uprightSize(bitmap);
  const shortSide = Math.min(bitmap.width, bitmap.height);
  const geometry = new PlaneGeometry(pictureSize.width / shortSide, pictureSize.height / shortSide);
  layOut(geometry, orientation);
  const mesh = new Mesh(geometry, new MeshBasicMaterial({ map, transparent: true }));
  return {
    name: file.name,
    // Under this light, a material that takes the scene's lights shows the picture as it is.
    root: new Group().add(mesh, new AmbientLight(0xffffff, Math.PI)),
    items: new Map([["Picture", mesh]]),
    materials: new Map(),
    staging: { ...home, greyMaterial: "", stone: ["Picture"], kept: [], solid: [], sources: [[0, 0, 0]] },
    home,
    limits: {},
    reach: 0.3,
    pictureSize,
    notice,
    dispose() {
      for (const each of [map, geometry, mesh.material]) each.dispose();
      bitmap.close();
    },
  };
}
