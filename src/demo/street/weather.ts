import {
  BufferGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  type Object3D,
  type Texture,
  Vector3,
} from "three";
import { additive, halo } from "../shapes.js";
import { between } from "./between.js";

interface Weather {
  object: Object3D;
  animate(seconds: number): void;
}

export function rain(): Weather {
  const period = 6;
  const drop = new Vector3(0.03, 0.3, 0);
  // Each drop has a twin one period above it, so the fall loops without a seam.
  const ends = Array.from(
    { length: 700 },
    () => new Vector3(between(-8, 12), between(0, period), between(0, 7)),
  )
    .flatMap((end) => [end, end.clone().setY(end.y + period), end.clone().setY(end.y + 2 * period)])
    .flatMap((end) => [end, end.clone().add(drop)]);
  const material = new LineBasicMaterial({ color: "#9db4d8", opacity: 0.13, ...additive });
  const object = new LineSegments(new BufferGeometry().setFromPoints(ends), material);
  return { object, animate: (seconds) => object.position.setY(-((7 * seconds) % period)) };
}

export function steam(puff: Texture): Weather {
  const puffs = Array.from({ length: 7 }, () => halo(puff, "#8d9bb5", 1, [0, 0, 0]));
  function animate(seconds: number): void {
    for (const [i, sprite] of puffs.entries()) {
      const age = (seconds / 6 + i / puffs.length) % 1;
      sprite.position.set(0.9 * age * age + 0.15 * Math.sin(5 * i), 0.3 + 2.6 * age, 0);
      sprite.scale.setScalar(0.6 + 2 * age);
      sprite.material.opacity = 0.3 * Math.sin(Math.PI * age) * (1 - age);
    }
  }
  return { object: new Group().add(...puffs), animate };
}
