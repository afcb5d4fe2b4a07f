import {
  Color,
  DirectionalLight,
  HemisphereLight,
  type Material,
  Mesh,
  MeshStandardMaterial,
  PerspectiveCamera,
  Scene,
  SRGBColorSpace,
  TorusKnotGeometry,
  WebGLRenderer,
} from "three";

export type Size = [width: number, height: number];
export type Paint = (color: Color) => Material;

export const camera = new PerspectiveCamera(40, 16 / 9, 0.1, 100).translateZ(11);

const knot = new TorusKnotGeometry(1, 0.4, 64, 12);
/** Unlike the coarse knot, this one has no edge that is sharp enough to be outlined. */
export const smoothKnot = new TorusKnotGeometry(1, 0.4, 160, 32);
const standard: Paint = (color) => new MeshStandardMaterial({ color, roughness: 0.5 });

/** Fifteen torus knots that fill the view, under two lights. */
export function createScene(paint = standard, geometry = knot): Scene {
  const sun = new DirectionalLight(0xffffff, 2.5);
  sun.position.set(1, 1, 1);
  const scene = new Scene().add(sun, new HemisphereLight(0xffffff, 0x404040, 1));
  // In colour, since a grey would need no converting.
  scene.background = new Color(0x203858);
  for (let i = 0; i < 15; i++) {
    const mesh = new Mesh(geometry, paint(new Color().setHSL(i / 15, 0.8, 0.55, SRGBColorSpace)));
    mesh.position.set(2.9 * ((i % 5) - 2), 2.7 * (Math.floor(i / 5) - 1), 0);
    mesh.rotation.set(0.2 * Math.sin(i), 0.2 * Math.cos(i), i);
    scene.add(mesh);
  }
  return scene;
}

export function createRenderer(size: Size, antialias = false): WebGLRenderer {
  const renderer = new WebGLRenderer({ antialias, powerPreference: "high-performance" });
  renderer.setSize(...size, false);
  return renderer;
}

export function destroyRenderer(renderer: WebGLRenderer): void {
  renderer.dispose();
  renderer.forceContextLoss();
}

/** Reading one pixel waits until the GPU has drawn all that was asked of it. */
export function finish(renderer: WebGLRenderer): void {
  const gl = renderer.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

/** Point samples of the frame that was just drawn, or with `isAveraged` the mean of each cell. */
export function snapshot(
  canvas: HTMLCanvasElement,
  [width, height]: Size = [160, 90],
  isAveraged = false,
): ImageData {
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  Object.assign(context, { imageSmoothingEnabled: isAveraged, imageSmoothingQuality: "high" });
  context.drawImage(canvas, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}
