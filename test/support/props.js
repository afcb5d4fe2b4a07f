import * as THREE from "three";
import { toLinear } from "./reference.js";

export const red = [255, 0, 0];
export const threeVersion = Number.parseInt(THREE.REVISION, 10);

export const colorOf = ([r, g, b]) =>
  new THREE.Color().setRGB(r / 255, g / 255, b / 255, THREE.SRGBColorSpace);

/** `texel(x, y)` gives three or four bytes. */
export function textureOf(width, height, texel, colorSpace = THREE.SRGBColorSpace) {
  const data = new Uint8Array(4 * width * height).fill(255);
  for (let i = 0; i < width * height; i++) data.set(texel(i % width, Math.floor(i / width)), 4 * i);
  return Object.assign(new THREE.DataTexture(data, width, height), { colorSpace, needsUpdate: true });
}

export const solidTexture = (color, colorSpace) => textureOf(1, 1, () => color, colorSpace);

/** 4,096 colours on a 64 by 64 chart: sixteen levels of each channel. */
export const chartColor = (x, y) => [17 * (x % 16), 17 * (y % 16), 17 * ((x >> 4) + 4 * (y >> 4))];
export const chartTexture = (colorSpace) => textureOf(64, 64, chartColor, colorSpace);

/** The chart in linear floats. Some GPUs decode an sRGB texture coarsely, which negative weights magnify. */
export function exactChartTexture() {
  const data = Float32Array.from(chartTexture().image.data, toLinear);
  const texture = new THREE.DataTexture(data, 64, 64, THREE.RGBAFormat, THREE.FloatType);
  return Object.assign(texture, { colorSpace: THREE.LinearSRGBColorSpace, needsUpdate: true });
}

export const basic = (color, options) => new THREE.MeshBasicMaterial({ color: colorOf(color), ...options });

/** Fills a stage's view. */
export const wall = (material) => new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
export const picture = (map, options) => wall(new THREE.MeshBasicMaterial({ map, ...options }));

/** Stands the objects side by side in equal columns of a stage's view, and returns them. */
export function inColumns(objects) {
  for (const [i, object] of objects.entries()) {
    object.scale.x /= objects.length;
    object.position.x = (2 * i + 1) / objects.length - 1;
  }
  return objects;
}

export const swatches = (colors) => inColumns(colors.map((color) => wall(basic(color))));

/** Three columns in one draw. */
export function instancedColumns(material) {
  const mesh = new THREE.InstancedMesh(new THREE.PlaneGeometry(2 / 3, 2), material, 3);
  for (let i = 0; i < 3; i++) mesh.setMatrixAt(i, new THREE.Matrix4().makeTranslation((2 * i - 2) / 3, 0, 0));
  return mesh;
}

/** Three columns at different depths, so that three draws them out of order. */
export function batchedColumns(material) {
  const mesh = new THREE.BatchedMesh(3, 4, 6, material);
  const geometry = mesh.addGeometry(new THREE.PlaneGeometry(2 / 3, 2));
  for (const [i, z] of [-1, -2, 0].entries()) {
    mesh.setMatrixAt(mesh.addInstance(geometry), new THREE.Matrix4().makeTranslation((2 * i - 2) / 3, 0, z));
  }
  return mesh;
}

/** A bar bent at its middle bone. */
export function bentBar(material) {
  const geometry = new THREE.CylinderGeometry(0.25, 0.25, 1.6, 12, 8);
  const { array, count } = geometry.attributes.position;
  const each = (of) => Array.from({ length: count }, (_, i) => of(array[3 * i + 1] / 1.6 + 0.5)).flat();
  geometry.setAttribute(
    "skinIndex",
    new THREE.Uint16BufferAttribute(
      each(() => [0, 1, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    "skinWeight",
    new THREE.Float32BufferAttribute(
      each((up) => [1 - up, up, 0, 0]),
      4,
    ),
  );
  const bones = [new THREE.Bone(), new THREE.Bone()];
  const mesh = new THREE.SkinnedMesh(geometry, material).add(bones[0].add(bones[1]));
  mesh.bind(new THREE.Skeleton(bones));
  bones[1].rotation.z = 1;
  return mesh;
}

/** A box part of the way to a stretched one. */
export function morphedBox(material) {
  const geometry = new THREE.BoxGeometry(0.8, 0.8, 0.8);
  const { position, normal } = geometry.clone().scale(2, 0.5, 1).rotateY(0.6).attributes;
  geometry.morphAttributes = { position: [position], normal: [normal] };
  const mesh = new THREE.Mesh(geometry, material);
  mesh.morphTargetInfluences[0] = 0.7;
  return mesh;
}

/** Green, with holes for `alphaTest` to cut. */
export const leafTexture = () => textureOf(4, 4, (x, y) => [30, 200, 60, (x + y) % 2 ? 255 : 0]);

/** Adds coloured lights, one of which casts shadows, and returns a floor for them to fall on. */
export function lightStage(stage, floorMaterial) {
  stage.renderer.shadowMap.enabled = true;
  const sun = new THREE.DirectionalLight(0xffb060, 2);
  sun.position.set(2, 4, 3);
  sun.castShadow = true;
  sun.shadow.mapSize.set(256, 256);
  const lamp = new THREE.PointLight(0x4060ff, 5);
  lamp.position.set(-2, 1, 2);
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(6, 6).rotateX(-Math.PI / 2), floorMaterial);
  floor.position.y = -1;
  floor.receiveShadow = true;
  return stage.add(floor, sun, lamp, new THREE.AmbientLight(0x80ff80, 0.3));
}

/** Lit, textured and shadowed shapes in strong colours. Returns the one in the middle. */
export function stillLife(stage) {
  stage.lookFrom(0, 1.5, 4.5);
  stage.scene.background = colorOf([40, 70, 140]);
  lightStage(stage, new THREE.MeshStandardMaterial({ map: chartTexture() }));
  const shapes = [0x20c040, 0xe01010, 0x2050ff].map((color, i) => {
    const material = new THREE.MeshStandardMaterial({ color, roughness: 0.6 });
    const shape = new THREE.Mesh(new THREE.TorusKnotGeometry(0.35, 0.14, 48, 8), material);
    shape.position.x = 1.1 * (i - 1);
    shape.castShadow = true;
    return stage.add(shape);
  });
  return shapes[1];
}

/** Half-way from red to its grey. */
export const halfRed = [166, 38, 38];

/** Fills a stage's view, in front of its wall. At this index of refraction it reflects nothing. */
export const clearGlass = (options) =>
  wall(new THREE.MeshPhysicalMaterial({ transmission: 1, roughness: 0, ior: 1, ...options })).translateZ(1);

/** Two perspective views side by side, each as large as half of a stage of this size. */
export function twoEyes(width, height, eyeDistance = 0) {
  const eyes = [0, 1].map((side) => {
    const eye = new THREE.PerspectiveCamera(20, width / 2 / height, 0.1, 100);
    eye.position.set(eyeDistance * (side - 0.5), 0, 5);
    eye.updateMatrixWorld();
    return Object.assign(eye, { viewport: new THREE.Vector4((side * width) / 2, 0, width / 2, height) });
  });
  const camera = new THREE.ArrayCamera(eyes).translateZ(5);
  camera.updateMatrixWorld();
  return camera;
}

/** The faults of a deep proxy, as Vue makes one: every object that is read through it is a proxy too. */
export function reactive(target, proxies = new WeakMap()) {
  if (typeof target !== "object" || target === null || !Object.isExtensible(target)) return target;
  if (!proxies.has(target)) {
    proxies.set(
      target,
      new Proxy(target, { get: (...parameters) => reactive(Reflect.get(...parameters), proxies) }),
    );
  }
  return proxies.get(target);
}

export const panorama = (mapping) => Object.assign(chartTexture(), { mapping });

/** Each gives a stage one kind of background. */
export const backgrounds = {
  colour: ({ scene }) => Object.assign(scene, { background: new THREE.Color(0x2060e0) }),
  "clear colour": ({ renderer }) => renderer.setClearColor(0xe06020),
  texture: ({ scene }) => Object.assign(scene, { background: chartTexture() }),
  panorama: ({ scene }) =>
    Object.assign(scene, { background: panorama(THREE.EquirectangularReflectionMapping) }),
  "blurred panorama": ({ scene }) =>
    Object.assign(scene, {
      background: panorama(THREE.EquirectangularReflectionMapping),
      backgroundBlurriness: 0.1,
    }),
  cube({ scene }) {
    const faces = Array.from({ length: 6 }, () => chartTexture());
    scene.background = Object.assign(new THREE.CubeTexture(faces), {
      colorSpace: "srgb",
      needsUpdate: true,
    });
  },
};
