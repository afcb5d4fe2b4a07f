import {
  type AnimationMixer,
  Box3,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  type Object3D,
  Vector3,
} from "three";

/** How many poses of an animation are measured. */
const poseCount = 16;
/** So many vertices of each part say where a model is, and a frame can afford them. */
const trackedVertices = 48;

/** Visits up to about `limit` vertices of each part, as posed, in the world. A broken vertex or pose gives none. */
function forEachPoint(scene: Object3D, limit: number, visit: (point: Vector3) => void): void {
  const [point, matrix] = [new Vector3(), new Matrix4()];
  scene.updateMatrixWorld();
  scene.traverse((object) => {
    const positions = (object as Partial<Mesh>).geometry?.getAttribute("position");
    if (!positions) return;
    const total = positions.count * (object instanceof InstancedMesh ? object.count : 1);
    const stride = Math.max(1, total / limit);
    for (let i = 0; i < total; i += stride) {
      const index = Math.floor(i) % positions.count;
      if (object instanceof Mesh) object.getVertexPosition(index, point);
      else point.fromBufferAttribute(positions, index);
      if (object instanceof InstancedMesh) {
        object.getMatrixAt(Math.floor(i / positions.count), matrix);
        point.applyMatrix4(matrix);
      }
      if (Number.isFinite(point.applyMatrix4(object.matrixWorld).lengthSq())) visit(point);
    }
  });
}

function meanOf(scene: Object3D): Vector3 | undefined {
  const sum = new Vector3();
  let count = 0;
  forEachPoint(scene, trackedVertices, (point) => {
    sum.add(point);
    count++;
  });
  return count > 0 ? sum.divideScalar(count) : undefined;
}

const radiusOf = (box: Box3): number => box.getSize(new Vector3()).length() / 2;

function measurePoses(scene: Object3D, mixer: AnimationMixer, duration: number) {
  const poses = Array.from({ length: duration > 0 ? poseCount + 1 : 1 }, (_, i) => {
    const time = (0.9999 * duration * i) / poseCount;
    const box = new Box3();
    mixer.setTime(time);
    forEachPoint(scene, 100_000, (point) => box.expandByPoint(point));
    return { time, box, radius: radiusOf(box) };
  });
  // A pose of no size, or of far more than the usual, says nothing of the model.
  const radii = poses.map(({ radius }) => radius).filter(Boolean);
  const usual = radii.sort((a, b) => a - b)[radii.length >> 1];
  const sound = poses.filter(({ radius }) => radius > 0 && radius <= 3 * usual);
  return sound.length > 0 ? sound : poses;
}

/**
 * Scales a model to a radius, around the origin. One that strays far is followed. `animate(0)` gives its first pose
 * that is of full size.
 */
export function frameModel(
  scene: Object3D,
  mixer: AnimationMixer,
  duration: number,
  radius: number,
): { fitted: Group; animate(seconds: number): void } {
  const poses = measurePoses(scene, mixer, duration);
  const ownRadius = Math.max(...poses.map((pose) => pose.radius));
  const first = poses.find((pose) => pose.radius >= 0.7 * ownRadius) ?? poses[0];
  const all = poses.reduce((union, { box }) => union.union(box), new Box3());
  const isFollowed = radiusOf(all) > 1.6 * ownRadius;

  const fitted = new Group().add(scene);
  fitted.scale.setScalar(radius / ((isFollowed ? ownRadius : radiusOf(all)) || 1));
  (isFollowed ? first.box : all).getCenter(fitted.position).multiply(fitted.scale).negate();

  const pose = (seconds: number): Vector3 | undefined => {
    mixer.setTime(first.time + seconds);
    fitted.updateMatrixWorld();
    return isFollowed ? meanOf(scene) : undefined;
  };
  const anchor = pose(0);
  return {
    fitted,
    animate(seconds): void {
      const mean = pose(seconds);
      if (mean && anchor) fitted.position.add(anchor).sub(mean);
    },
  };
}
