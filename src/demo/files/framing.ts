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
/** This many vertices of each part are enough to locate it, and few enough to read in every frame. */
const trackedVertices = 48;
/** A part that is smaller than this fraction of the largest part is hidden, as by a scale of 0. */
const hiddenFraction = 1e-3;
/** A model is followed if its path is this many times its own size. */
const farFactor = 1.6;

/** Travelling parts are not followed if they are smaller than this fraction of the others. */
const smallFraction = 0.4;

/** Visits up to about `limit` posed vertices of a part, in world space. It skips those that are not finite. */
function forEachPoint(part: Object3D, limit: number, visit: (point: Vector3) => void): void {
  const [point, matrix] = [new Vector3(), new Matrix4()];
  const positions = (part as Mesh).geometry.getAttribute("position");
  const total = positions.count * (part instanceof InstancedMesh ? part.count : 1);
  const stride = Math.max(1, total / limit);
  for (let i = 0; i < total; i += stride) {
    const index = Math.floor(i) % positions.count;
    if (part instanceof Mesh) part.getVertexPosition(index, point);
    else point.fromBufferAttribute(positions, index);
    if (part instanceof InstancedMesh) {
      part.getMatrixAt(Math.floor(i / positions.count), matrix);
      point.applyMatrix4(matrix);
    }
    if (Number.isFinite(point.applyMatrix4(part.matrixWorld).lengthSq())) visit(point);
  }
}

function meanOf(parts: Object3D[]): Vector3 | undefined {
  const sum = new Vector3();
  let count = 0;
  for (const part of parts) {
    forEachPoint(part, trackedVertices, (point) => {
      sum.add(point);
      count++;
    });
  }
  return count > 0 ? sum.divideScalar(count) : undefined;
}

const radiusOf = (box: Box3): number => box.getSize(new Vector3()).length() / 2;
const unionOf = (boxes: Box3[]): Box3 => boxes.reduce((union, box) => union.union(box), new Box3());
const largest = (numbers: number[]): number => numbers.reduce((a, b) => Math.max(a, b), 0);

/** A part of a model, and its bounds in each measured pose. They are empty while the part is hidden. */
interface Track {
  part: Object3D;
  boxes: Box3[];
}

function measureTracks(scene: Object3D, mixer: AnimationMixer, times: number[]): Track[] {
  const tracks: Track[] = [];
  scene.traverse((part) => {
    if ((part as Partial<Mesh>).geometry?.hasAttribute("position")) tracks.push({ part, boxes: [] });
  });
  for (const [pose, time] of times.entries()) {
    mixer.setTime(time);
    scene.updateMatrixWorld();
    for (const { part, boxes } of tracks) {
      boxes[pose] = new Box3();
      forEachPoint(part, 100_000, (point) => boxes[pose].expandByPoint(point));
    }
    const leastRadius = hiddenFraction * largest(tracks.map(({ boxes }) => radiusOf(boxes[pose])));
    for (const { boxes } of tracks) if (radiusOf(boxes[pose]) < leastRadius) boxes[pose].makeEmpty();
  }
  return tracks;
}

/**
 * If some parts travel far beyond the rest, this returns one group: a walker that leaves its props behind, or a figure that
 * throws something small. Otherwise it returns all.
 */
function chooseTracks(tracks: Track[]): Track[] {
  const travels = tracks.map(({ boxes }) => {
    const centres = boxes.filter((box) => !box.isEmpty()).map((box) => box.getCenter(new Vector3()));
    return radiusOf(new Box3().setFromPoints(centres));
  });
  const longest = largest(travels);
  const props = tracks.filter((_, i) => travels[i] <= longest / 2).map(({ boxes }) => unionOf(boxes));
  // Small props that stand far apart do not make a large set.
  const propsRadius = Math.min(
    radiusOf(unionOf(props)),
    props.reduce((sum, box) => sum + radiusOf(box), 0),
  );
  if (longest <= farFactor * propsRadius) return tracks;
  const [movers, others] = [true, false].map((moves) =>
    tracks.filter((_, i) => travels[i] > longest / 2 === moves),
  );
  const sizeOf = (group: Track[]): number => largest(group.flatMap(({ boxes }) => boxes.map(radiusOf)));
  return sizeOf(movers) >= smallFraction * sizeOf(others) ? movers : others;
}

function posesOf(tracks: Track[], times: number[]): { time: number; box: Box3; radius: number }[] {
  const poses = times.map((time, pose) => {
    const box = unionOf(tracks.map(({ boxes }) => boxes[pose]));
    return { time, box, radius: radiusOf(box) };
  });
  // A pose with no size, or with far more than the median, is left out.
  const radii = poses.map(({ radius }) => radius).filter(Boolean);
  const median = radii.sort((a, b) => a - b)[radii.length >> 1];
  const usual = poses.filter(({ radius }) => radius > 0 && radius <= 3 * median);
  return usual.length > 0 ? usual : poses;
}

/**
 * Scales a model to a radius, and centres it on the origin. A model that travels far is followed. `animate(0)` shows
 * the first pose in which the model has its full size.
 */
export function frameModel(
  scene: Object3D,
  mixer: AnimationMixer,
  duration: number,
  radius: number,
): { fitted: Group; animate(seconds: number): void } {
  const times = Array.from(
    { length: duration > 0 ? poseCount + 1 : 1 },
    (_, i) => (0.9999 * duration * i) / poseCount,
  );
  const tracks = chooseTracks(measureTracks(scene, mixer, times));
  const parts = tracks.map(({ part }) => part);
  const poses = posesOf(tracks, times);
  const ownRadius = largest(poses.map((pose) => pose.radius));
  const first = poses.find((pose) => pose.radius >= 0.7 * ownRadius) ?? poses[0];
  const all = unionOf(poses.map(({ box }) => box));
  const isFollowed = radiusOf(all) > farFactor * ownRadius;

  const fitted = new Group().add(scene);
  fitted.scale.setScalar(radius / ((isFollowed ? ownRadius : radiusOf(all)) || 1));
  (isFollowed ? first.box : all).getCenter(fitted.position).multiply(fitted.scale).negate();

  const pose = (seconds: number): Vector3 | undefined => {
    mixer.setTime(first.time + seconds);
    fitted.updateMatrixWorld();
    return isFollowed ? meanOf(parts) : undefined;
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
