// Regions on what only WebGLRenderer draws. test/parity/regions.test.js has the rest.
import * as THREE from "three";
import { Reflector } from "three/addons/objects/Reflector.js";
import { applyGreyscale } from "three-noir";
import { Text } from "troika-three-text";
import { test } from "vitest";
import { everyOption } from "../support/everyOption.js";
import { expectColumns } from "../support/Frame.js";
import { basic, red, wall } from "../support/props.js";
import { expectRegion, placeOnPlane } from "../support/referenceRegion.js";
import { createStage, reuseStage } from "../support/webglHosts.js";
import font from "./letterH.ttf?url";

const region = new THREE.Sphere(new THREE.Vector3(0.3, 0.2, 0), 0.5);
const displaced =
  "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position + vec3(0.3, 0, 0), 1); return; }";
const matrices = "uniform mat4 projectionMatrix, modelViewMatrix;";
const inRed = (output) => `void main() { if (gl_FragCoord.y < 8.0) discard; ${output} = vec4(1, 0, 0, 1); }`;

const materials = {
  ShaderMaterial: () =>
    new THREE.ShaderMaterial({ vertexShader: displaced, fragmentShader: inRed("gl_FragColor") }),
  "raw GLSL 1": () =>
    new THREE.RawShaderMaterial({
      vertexShader: `${matrices} attribute vec3 position; ${displaced}`,
      fragmentShader: `precision mediump float; ${inRed("gl_FragColor")}`,
    }),
  "raw GLSL 3": () =>
    new THREE.RawShaderMaterial({
      glslVersion: THREE.GLSL3,
      vertexShader: `${matrices} in vec3 position; ${displaced}`,
      fragmentShader: `precision mediump float; out vec4 ink; ${inRed("ink")}`,
    }),
};

test.each(Object.keys(materials))(
  "a %s is cut after its own displacement, with every feature compiled in",
  async (name) => {
    const stage = reuseStage({ size: [64, 64] });
    stage.add(wall(materials[name]()));
    const plain = await stage.shoot();
    const handle = applyGreyscale(stage.scene, {
      region: { map: new THREE.Texture(), bounds: new THREE.Box3() },
    });
    handle.prepare(everyOption, { region: [new THREE.Box3()] }).region = region;
    expectRegion(await stage.shoot(), handle, placeOnPlane(stage.camera), plain);
  },
);

test("troika text is cut where its glyphs are drawn", async () => {
  const stage = createStage({ size: [96, 96] });
  const options = { text: "H", font, fontSize: 1.6, color: "red", anchorX: "center", anchorY: "middle" };
  const text = stage.add(Object.assign(new Text(), options, { gpuAccelerateSDF: false }));
  await new Promise((resolve) => text.sync(resolve));
  const plain = await stage.shoot();
  const handle = applyGreyscale(text, { region });
  expectRegion(await stage.shoot(), handle, placeOnPlane(stage.camera), plain);
});

test("a mirror shows the region where it lies", async () => {
  const stage = reuseStage({ size: [64, 64] }).lookFrom(0, 0, 2);
  stage.add(new Reflector(new THREE.PlaneGeometry(9, 9), { color: new THREE.Color(0.5, 0.5, 0.5) }));
  stage
    .add(new THREE.Mesh(new THREE.PlaneGeometry(9, 9), basic(red)))
    .translateZ(3)
    .rotateY(Math.PI);
  applyGreyscale(stage.scene, { region: new THREE.Sphere(new THREE.Vector3(1, 0, 3), 0.6) });
  expectColumns(await stage.shoot(), [red, 76]);
});
