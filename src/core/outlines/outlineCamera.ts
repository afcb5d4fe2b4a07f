import { type Camera, Matrix4, type PerspectiveCamera, Vector3, type Vector4 } from "three";
import { isJitter } from "../look/Frame.js";
import type { OutlineValues } from "./layouts.js";

/** Describes how a renderer stores depth. */
export interface DepthFormat {
  /** The NDC depths that are stored as 0 and as 1. */
  range: [number, number];
  isReversed: boolean;
  /** For logarithmic depth, a view depth is `scale * 2 ** (depth * exponent) - offset`. */
  logarithm?: { exponent: number; scale: number; offset: number };
}

const cameras = new WeakMap<Camera, Camera>();
const crop = new Matrix4();

/**
 * Returns a camera that sees `area`, in the pixels in which `source` sees `viewport`. It inherits everything else from the
 * source, which is never changed.
 */
export function outlineCameraFor(source: Camera, viewport: Vector4, area: Vector4): Camera {
  const camera: Camera =
    cameras.get(source) ??
    Object.assign(Object.create(source), {
      projectionMatrix: new Matrix4(),
      projectionMatrixInverse: new Matrix4(),
      matrixWorldAutoUpdate: false,
    });
  cameras.set(source, camera);

  // The jitter of temporal anti-aliasing is taken out, since the lines are drawn after it has been resolved.
  const { view } = source as PerspectiveCamera;
  const jitter = view?.enabled && isJitter(view) ? view : { offsetX: 0, offsetY: 0, width: 1, height: 1 };
  const x = viewport.x + viewport.width * (0.5 + jitter.offsetX / jitter.width);
  const y = viewport.y + viewport.height * (0.5 - jitter.offsetY / jitter.height);
  crop.makeScale(viewport.width / area.width, viewport.height / area.height, 1);
  crop.setPosition((2 * (x - area.x)) / area.width - 1, (2 * (y - area.y)) / area.height - 1, 0);
  camera.projectionMatrix.multiplyMatrices(crop, source.projectionMatrix);
  camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
  return camera;
}

/** Returns the uniforms that turn a stored depth into a height, and a pixel into a ray. `size` is the G-buffer's. */
export function describeDepth(
  { projectionMatrix, matrixWorldInverse: { elements: view } }: Camera,
  format: DepthFormat,
  size: Vector4,
  ySign: number,
): OutlineValues {
  const e = projectionMatrix.elements;
  const isPerspective = e[11] !== 0;
  const [right, up, back] = [0, 1, 2].map((row) =>
    new Vector3(view[row], view[row + 4], view[row + 8]).normalize().toArray(),
  );
  const [zero, one] = format.range;
  const { exponent = 0, scale = 1, offset = 0 } = (isPerspective && format.logarithm) || {};
  return {
    toHeight: [
      ((isPerspective ? -e[10] : e[14]) - zero) / (one - zero),
      (one - zero) / (isPerspective ? e[14] : e[10]),
    ],
    logarithm: [exponent, scale, offset],
    toRay: [
      2 / (size.width * e[0]),
      (2 * ySign) / (size.height * e[5]),
      (e[8] - 1) / e[0],
      (e[9] - ySign) / e[5],
    ],
    right,
    up,
    back,
    // A reversed depth is the clip z itself, whether or not three has reversed the camera's own matrix.
    clipToHeight: format.isReversed
      ? [(one - zero) / e[10], (zero - e[14]) / e[10]]
      : [1 / e[10], -e[14] / e[10]],
    isPerspective: Number(isPerspective),
    emptyDepth: format.isReversed ? 0 : 1,
  };
}
