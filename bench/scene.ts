import {
  Color,
  DirectionalLight,
  HemisphereLight,
  type Material,
  Mesh,
  MeshStandardMaterial,
  PerspectiveCamera,
  Scene,
  Sphere,
  TorusKnotGeometry,
  Vector3,
  WebGLRenderer,
} from "three";
import { type GreyscaleOptions, presets } from "three-noir";
import type { Expected } from "./frames/checkPicture.js";

export type Size = [width: number, height: number];
export type Paint = (color: Color) => Material;

export const camera = new PerspectiveCamera(40, 16 / 9, 0.1, 100).translateZ(11);

const knot = new TorusKnotGeometry(1, 0.4, 64, 12);
const standard: Paint = (color) => new MeshStandardMaterial({ color, roughness: 0.5 });

/** Fifteen torus knots that fill the view, under two lights. */
export function createScene(paint = standard): Scene {
  const sun = new DirectionalLight(0xffffff, 2.5);
  sun.position.set(1, 1, 1);
  const scene = new Scene().add(sun, new HemisphereLight(0xffffff, 0x404040, 1));
  scene.background = new Color(0x202020);
  for (let i = 0; i < 15; i++) {
    const mesh = new Mesh(knot, paint(new Color().setHSL(i / 15, 0.7, 0.45)));
    mesh.position.set(2.9 * ((i % 5) - 2), 2.7 * (Math.floor(i / 5) - 1), 0);
    mesh.rotation.set(0.2 * Math.sin(i), 0.2 * Math.cos(i), i);
    scene.add(mesh);
  }
  return scene;
}

const sphereAt = (x: number): Sphere => new Sphere(new Vector3(x, 0, 0), 1.5);

/** The options of each handle that is measured, and what it must draw. */
export const handleRoutes: [name: string, expected: Expected, options: GreyscaleOptions][] = [
  ["applyGreyscale(scene)", { grey: true, formula: "rec601" }, {}],
  ["applyGreyscale(scene, noir)", { grey: true, vignette: true }, presets.noir],
  ["applyGreyscale, one sphere", { region: true }, { region: sphereAt(0) }],
  [
    "applyGreyscale, eight spheres",
    { region: true },
    { region: Array.from({ length: 8 }, (_, i) => sphereAt(1.8 * (i - 3.5))) },
  ],
];

/** `presets.noir` with the two options that take a blurred copy of the frame. */
export const glowingNoir = { ...presets.noir, glow: 0.5, structure: 0.4 };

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

/** Point samples of the frame that was just drawn. */
export function snapshot(canvas: HTMLCanvasElement, [width, height]: Size = [160, 90]): ImageData {
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingEnabled = false;
  context.drawImage(canvas, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}
