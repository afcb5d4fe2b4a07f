import type { Box3, Color, FogExp2, Material, Object3D, Texture } from "three";

export type Point = [x: number, y: number, z: number];

/** A region holds this many shapes. */
export const maxSources = 8;

export interface Viewpoint {
  camera: Point;
  target: Point;
}

/** What a visitor arranges in one subject, apart from the look. */
export interface Staging extends Viewpoint {
  /** Names of the items that the per-object mode turns to stone. */
  stone: string[];
  /** Names of the items that the spot colour mode keeps. */
  kept: string[];
  /** The name of a material that the per-object mode greys wherever it is drawn, or "". */
  greyMaterial: string;
  /** The points that colour spreads from, up to `maxSources`. */
  sources: Point[];
}

/** Something to show: a built-in scene, or a visitor's model or picture. */
export interface Subject {
  name: string;
  /** Whether the visitor opened it. */
  isFile?: boolean;
  root: Object3D;
  /** What a click can choose, by a unique name. */
  items: Map<string, Object3D>;
  /** What may be greyed by itself, by name. A loader makes several of one material, for meshes that differ. */
  materials: Map<string, Material[]>;
  staging: Staging;
  /** Where "Reset view" goes. */
  home: Viewpoint;
  /** Where gestures may take the camera and its target, so that the subject stays in view. */
  limits: { camera?: Box3; target?: Box3 };
  /** How far colour spreads from a click at a reach of 1, in the subject's units. */
  reach: number;
  background?: Color | Texture;
  /** The background under a print look, if the subject stands on paper. */
  paper?: Color;
  environment?: Texture;
  fog?: FogExp2;
  /** A picture's size in pixels. It is shown flat, with no tone mapping. */
  pictureSize?: { width: number; height: number };
  /** What the visitor should know about how the file was opened. */
  notice?: string;
  animate?(seconds: number): void;
  dispose?(): void;
}
