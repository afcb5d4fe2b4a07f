import {
  AdditiveBlending,
  BoxGeometry,
  type BufferGeometry,
  Color,
  type ColorRepresentation,
  InstancedMesh,
  LatheGeometry,
  type Material,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshPhongMaterial,
  type MeshPhongMaterialParameters,
  type Object3D,
  Sprite,
  SpriteMaterial,
  type Texture,
  Vector2,
} from "three";
import type { Point } from "./Subject.js";

/** `gloss` runs from 0 (matt) to 1 (wet). Phong shading keeps seven lights cheap on a small GPU. */
export function surface(
  color: ColorRepresentation,
  gloss = 0,
  more?: MeshPhongMaterialParameters,
): MeshPhongMaterial {
  const specular = new Color().setScalar(0.09 * gloss);
  return new MeshPhongMaterial({ color, specular, shininess: 10 + 110 * gloss, ...more });
}

export const glowing = (color: ColorRepresentation, brightness: number): MeshBasicMaterial =>
  new MeshBasicMaterial({ color: new Color(color).multiplyScalar(brightness) });

/** Material settings for a glow in the air. */
export const additive = { blending: AdditiveBlending, transparent: true, depthWrite: false, fog: false };

export function solid(geometry: BufferGeometry, material: Material, at: Point = [0, 0, 0]): Mesh {
  const mesh = new Mesh(geometry, material);
  mesh.position.set(...at);
  mesh.castShadow = mesh.receiveShadow = !material.transparent;
  return mesh;
}

export const box = (size: Point, material: Material, at: Point): Mesh =>
  solid(new BoxGeometry(...size), material, at);

/** A box whose texture repeats every `tile` metres on each face. */
export function tiledBox(size: Point, tile: number, material: Material, at: Point): Mesh {
  const mesh = box(size, material, at);
  const { position, normal, uv } = mesh.geometry.attributes;
  for (let i = 0; i < uv.count; i++) {
    const across = normal.getX(i) ? position.getZ(i) : position.getX(i);
    const along = normal.getY(i) ? position.getZ(i) : position.getY(i);
    uv.setXY(i, across / tile, along / tile);
  }
  return mesh;
}

/** Returns a lathe's profile. The numbers are pairs of radius and height, from the bottom up. */
export const profileOf = (...numbers: number[]): Vector2[] =>
  Array.from({ length: numbers.length / 2 }, (_, i) => new Vector2().fromArray(numbers, 2 * i));

export const lathe = (...numbers: number[]): LatheGeometry => new LatheGeometry(profileOf(...numbers), 20);

export function copies(geometry: BufferGeometry, material: Material, places: Point[]): InstancedMesh {
  const mesh = new InstancedMesh(geometry, material, places.length);
  for (const [i, place] of places.entries()) mesh.setMatrixAt(i, new Matrix4().setPosition(...place));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** Returns `count` positions, `step` apart. */
export const row = (count: number, [x, y, z]: Point, step: Point): Point[] =>
  Array.from({ length: count }, (_, i) => [x + i * step[0], y + i * step[1], z + i * step[2]]);

export function halo(map: Texture, color: ColorRepresentation, size: number, at: Point): Sprite {
  const sprite = new Sprite(new SpriteMaterial({ map, color, ...additive }));
  sprite.position.set(...at);
  sprite.scale.setScalar(size);
  return sprite;
}

/** Positions an object, and turns it about the y axis by `turn` radians. */
export function place(object: Object3D, at: Point, turn = 0): Object3D {
  object.position.set(...at);
  return object.rotateY(turn);
}
