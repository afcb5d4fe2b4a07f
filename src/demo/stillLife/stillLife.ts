import {
  Box3,
  Color,
  DirectionalLight,
  DoubleSide,
  Group,
  HemisphereLight,
  Mesh,
  type Object3D,
  PlaneGeometry,
  ShadowMaterial,
  Vector3,
} from "three";
import type { Staging, Subject } from "../Subject.js";
import { stillLifeHome } from "../settings/settings.js";
import { place, surface } from "../shapes.js";
import { book, cup, pear, sugar, teapot } from "./things.js";

function windowLight(): DirectionalLight {
  const light = new DirectionalLight("#fff8ee", 2.6);
  light.position.set(-5, 6, 3.5);
  light.castShadow = true;
  Object.assign(light.shadow, { normalBias: 0.03, radius: 3 });
  light.shadow.mapSize.setScalar(2048);
  return light;
}

/**
 * The table shows only the shadows on it, so the paper around them stays clean. It is opaque white paper itself, because a
 * handle cannot print a tone that only blending makes.
 */
function table(): Mesh {
  const material = new ShadowMaterial({ opacity: 0.5, transparent: false });
  material.onBeforeCompile = (shader) => {
    const onPaper = "gl_FragColor = vec4(vec3(1.0 - gl_FragColor.a), 1.0);";
    shader.fragmentShader = shader.fragmentShader.replace("#include <fog_fragment>", onPaper);
  };
  const mesh = new Mesh(new PlaneGeometry(12, 12).rotateX(-Math.PI / 2), material);
  mesh.receiveShadow = true;
  mesh.userData.keepsMaterial = true;
  return mesh;
}

/** Tea things on white paper: smooth forms and crisp edges, for the print looks. */
export function buildStillLife(staging: Staging): Subject {
  const glaze = surface("#5aa7c7", 1, { side: DoubleSide });
  const paper = new Color("white");
  // Links store these names, so they never change.
  const items = new Map<string, Object3D>([
    ["Teapot", place(teapot(glaze), [-0.35, 0.62, -0.5], -0.2)],
    ["Red book", place(book([3, 0.34, 2.2], "#cc4434"), [-0.4, 0, -0.5], 0.42)],
    ["Green book", place(book([2.6, 0.28, 1.9], "#5c9c68"), [-0.4, 0.34, -0.5], 0.16)],
    ["Cup", place(cup(), [1.65, 0, 1], 0.1)],
    ["Pear", place(pear(), [-1.5, 0, 1.6])],
    ["Sugar", place(sugar(), [0.1, 0, 1.75])],
  ]);
  return {
    name: "Still life",
    root: new Group().add(
      ...items.values(),
      table(),
      windowLight(),
      new HemisphereLight("#f2f6ff", "#6a625a", 0.8),
    ),
    items,
    materials: new Map([["Teapot glaze", [glaze]]]),
    staging,
    home: stillLifeHome,
    limits: {
      camera: new Box3(new Vector3(-40, 0.1, -40), new Vector3(40, 40, 40)),
      target: new Box3(new Vector3(-2, 0.1, -2), new Vector3(2, 2, 2)),
    },
    reach: 1.2,
    background: paper,
    paper,
  };
}
