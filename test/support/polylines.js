import { Line3, Vector2, Vector3 } from "three";

export const segmentsOf = (polylines) =>
  polylines.flatMap((vertices) => vertices.slice(1).map((end, i) => [vertices[i], end]));

export function distanceTo(segments, { x, y }) {
  const point = new Vector3(x, y);
  const lines = segments.map(([a, b]) => new Line3(new Vector3(a.x, a.y), new Vector3(b.x, b.y)));
  return Math.min(
    ...lines.map((line) => line.closestPointToPoint(point, true, new Vector3()).distanceTo(point)),
  );
}

/** The farthest that a point of either set of segments lies from the other set. */
export function mismatch(first, second) {
  const farthest = (from, to) =>
    Math.max(
      ...from.flatMap(([a, b]) =>
        [0, 0.25, 0.5, 0.75, 1].map((t) => distanceTo(to, new Vector2().lerpVectors(a, b, t))),
      ),
    );
  return Math.max(farthest(first, second), farthest(second, first));
}

/** Returns the polylines of each group of an SVG file. A closed one ends with its first vertex. */
export function parseSVG(text) {
  const groups = [...new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("g")];
  const verticesOf = (path) => {
    const data = path.getAttribute("d");
    const vertices = data
      .match(/[ML][^LZ]+/g)
      .map((pair) => new Vector2(...pair.slice(1).split(" ").map(Number)));
    return data.endsWith("Z") ? [...vertices, vertices[0]] : vertices;
  };
  return Object.fromEntries(groups.map((group) => [group.id, [...group.children].map(verticesOf)]));
}
