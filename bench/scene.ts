import {
  Color,
  type ColorRepresentation,
  DirectionalLight,
  Group,
  HemisphereLight,
  type Material,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  PerspectiveCamera,
  Scene,
  SRGBColorSpace,
  TorusKnotGeometry,
  WebGLRenderer,
} from "three";
import { buildAssembly } from "../src/demo/gearbox/assembly.js";

export type Size = [width: number, height: number];
export type Paint = (color: Color) => Material;

export const camera = new PerspectiveCamera(40, 16 / 9, 0.1, 100).translateZ(11);

const knot = new TorusKnotGeometry(1, 0.4, 64, 12);
const standard: Paint = (color) => new MeshStandardMaterial({ color, roughness: 0.5 });

function litScene(model: Object3D, background: ColorRepresentation): Scene {
  const sun = new DirectionalLight(0xffffff, 2.5);
  sun.position.set(1, 1, 1);
  const scene = new Scene().add(model, sun, new HemisphereLight(0xffffff, 0x404040, 1));
  scene.background = new Color(background);
  return scene;
}

/** Fifteen torus knots that fill the view. The background is in colour, since a grey would need no converting. */
export function createKnots(paint = standard): Scene {
  const knots = Array.from({ length: 15 }, (_, i) => {
    const mesh = new Mesh(knot, paint(new Color().setHSL(i / 15, 0.8, 0.55, SRGBColorSpace)));
    mesh.position.set(2.9 * ((i % 5) - 2), 2.7 * (Math.floor(i / 5) - 1), 0);
    mesh.rotation.set(0.2 * Math.sin(i), 0.2 * Math.cos(i), i);
    return mesh;
  });
  return litScene(new Group().add(...knots), 0x203858);
}

let gearbox: Object3D | undefined;

/** A gearbox that covers a fifth of the view, on white, as a product is shown. */
function createAssembly(paint = standard): Scene {
  gearbox ??= new Group().add(...buildAssembly().parts.values());
  const model = gearbox.clone().rotateX(0.4).rotateY(0.55);
  model.scale.setScalar(1.4);
  const paints = new Map<Material, Material>();
  for (const mesh of meshesOf(model)) {
    const source = mesh.material as MeshStandardMaterial;
    mesh.material = paints.get(source) ?? paint(source.color);
    paints.set(source, mesh.material);
  }
  return litScene(model, 0xffffff);
}

/** Each call returns a new scene, whose first child is the model. */
export type Subject = (paint?: Paint) => Scene;
export const subjects: Record<string, Subject> = { knots: createKnots, assembly: createAssembly };

export const meshesOf = (root: Object3D): Mesh[] => root.getObjectsByProperty("isMesh", true) as Mesh[];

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
