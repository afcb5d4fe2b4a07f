import type { Box3, Color, FogExp2, Material, Object3D, Texture } from "three";

export type Point = [x: number, y: number, z: number];

/** The most shapes that a region can have. */
export const maxSources = 8;

export interface Viewpoint {
  camera: Point;
  target: Point;
}

/** The state that belongs to one subject: its camera and its chosen objects. */
export interface Staging extends Viewpoint {
  /** Names of the items that the per-object mode turns to stone. */
  stone: string[];
  /** Names of the items that the spot colour mode keeps. */
  kept: string[];
  /** Names of the items that the x-ray mode leaves solid. */
  solid: string[];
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
  /** The objects that a click can choose, each under a unique name. */
  items: Map<string, Object3D>;
  /** The materials that can be greyed, by name. The loader clones one glTF material for meshes that differ. */
  materials: Map<string, Material[]>;
  staging: Staging;
  /** The camera and target that "Reset view" restores. */
  home: Viewpoint;
  /** The limits of the camera and its target, which keep the subject in view. */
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
  /** Notices for the visitor about how the file was opened. */
  notice?: string;
  animate?(seconds: number): void;
  dispose?(): void;
}
