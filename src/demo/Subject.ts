import type { Color, FogExp2, Object3D, Texture } from "three";

export type Point = [x: number, y: number, z: number];

/** What a visitor arranges in one subject, apart from the look. */
export interface Staging {
  camera: Point;
  target: Point;
  /** Names of the items that the per-object mode turns to stone. */
  stone: string[];
  /** Names of the items that the spot colour mode keeps. */
  kept: string[];
}

/** Something to show: the street, or a visitor's model or picture. */
export interface Subject {
  name: string;
  root: Object3D;
  /** What a click can choose, by a unique name. */
  items: Map<string, Object3D>;
  staging: Staging;
  background?: Color | Texture;
  environment?: Texture;
  fog?: FogExp2;
  /** A picture's size in pixels. It is shown flat, with no tone mapping. */
  pictureSize?: { width: number; height: number };
  /** What the visitor should know about how the file was opened. */
  notice?: string;
  animate?(seconds: number): void;
  dispose?(): void;
}
