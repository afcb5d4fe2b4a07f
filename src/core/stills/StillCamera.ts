import { Object3D, type OrthographicCamera, type PerspectiveCamera } from "three";
import type { Override } from "../overrides.js";
import { withOverrides } from "../overrides.js";
import type { Tile } from "./tiles.js";

/**
 * Aims the user's own camera at one tile at a time. A second camera would not do: mirrors, glass and render bundles keep
 * state for each camera that they have seen, and never free it.
 */
export class StillCamera {
  /** The camera's pose when the still began, since controls may move it between tiles. */
  private readonly pose = new Object3D();

  constructor(private readonly camera: PerspectiveCamera | OrthographicCamera) {
    copyPose(camera, this.pose);
  }

  /** Calls `render` while the camera sees a tile, and then restores the camera. */
  during<Result>(tile: Tile, render: (override: Override) => Result): Result {
    const { camera } = this;
    const { coordinateSystem, reversedDepth } = camera;
    const projection = camera.projectionMatrix.clone();
    const pose = copyPose(camera, new Object3D());
    const aspect = tile.fullWidth / tile.fullHeight;
    try {
      return withOverrides((override) => {
        override(camera, { view: null });
        if ("isOrthographicCamera" in camera) override(camera, sidesFor(camera, aspect));
        else override(camera, { aspect });
        camera.setViewOffset(
          tile.fullWidth,
          tile.fullHeight,
          tile.x.start,
          tile.y.start,
          tile.x.length,
          tile.y.length,
        );
        copyPose(this.pose, camera).updateWorldMatrix(true, false);
        return render(override);
      });
    } finally {
      copyPose(pose, camera).updateWorldMatrix(false, false);
      camera.projectionMatrix.copy(projection);
      camera.projectionMatrixInverse.copy(projection).invert();
      // A renderer converts a camera to its own depth range in the first render, and only then.
      if (camera.coordinateSystem !== coordinateSystem || camera.reversedDepth !== reversedDepth)
        camera.updateProjectionMatrix();
    }
  }
}

function copyPose(source: Object3D, target: Object3D): Object3D {
  target.position.copy(source.position);
  // Setting the quaternion rewrites the Euler angles, which the user may have chosen.
  if (!target.quaternion.equals(source.quaternion)) target.quaternion.copy(source.quaternion);
  target.matrix.copy(source.matrix);
  return target;
}

/** Returns the sides at which an orthographic camera has an aspect ratio, with the same centre and height. */
function sidesFor(
  { left, right, top, bottom }: OrthographicCamera,
  aspect: number,
): { left: number; right: number } {
  const halfWidth = (Math.sign(right - left) * Math.abs(top - bottom) * aspect) / 2;
  return { left: (left + right) / 2 - halfWidth, right: (left + right) / 2 + halfWidth };
}
