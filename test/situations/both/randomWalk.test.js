// Random edits to a small scene. After each few, its pixels must be what a simple model says.
import fc from "fast-check";
import * as THREE from "three";
import { expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectColumns } from "../../support/Frame.js";
import { basic, inColumns, wall } from "../../support/props.js";
import { toLevel, toLinear } from "../../support/reference.js";
import { looked } from "../../support/referenceLook.js";

const colors = [
  [255, 0, 0],
  [0, 200, 60],
  [40, 80, 255],
];
/** Each mesh covers two of eight columns, and each region ends between the two of one mesh. */
const leftOf = (x) => ({ region: new THREE.Plane(new THREE.Vector3(1, 0, 0), -x) });
const looks = [
  { intensity: 1 },
  { intensity: 0 },
  { intensity: 0.5 },
  { formula: "value" },
  { lift: 0.3 },
  leftOf(-0.25),
  { ...leftOf(0.75), regionInvert: true },
  { ...leftOf(0.25), intensity: 0.7 },
  { region: null },
  { opacity: 0.4 },
  { opacity: 0, ...leftOf(0.25) },
  { opacity: 1 },
];
const passLook = { contrast: 0.2 };

class Walk {
  /** The model: the look of all that has a handle, the colour of each material, and what the pass keeps. */
  looks = new Map();
  colorOf = new Map();
  kept = [];
  hasPass = false;

  constructor(stage, { applyGreyscale, isNodeHost }) {
    Object.assign(this, { applyGreyscale, isNodeHost });
    const materials = colors.map((color) => this.createMaterial(color));
    const pair = new THREE.InstancedMesh(new THREE.PlaneGeometry(1, 2), materials[0], 2);
    for (const i of [0, 1]) pair.setMatrixAt(i, new THREE.Matrix4().makeTranslation(i - 0.5, 0, 0));
    this.meshes = inColumns([...materials.map(wall), pair]);
    this.groups = [stage.scene, new THREE.Group(), new THREE.Group()];
    stage.add(...this.meshes, ...this.groups.slice(1));
  }

  get objects() {
    return [...this.groups, ...this.meshes];
  }

  get holders() {
    return this.objects;
  }

  createMaterial(color) {
    const material = basic(color);
    this.colorOf.set(material, color);
    return material;
  }

  apply(a, b) {
    const holder = this.holders[a % this.holders.length];
    const options = looks[b % looks.length];
    this.looks.set(holder, { ...this.looks.get(holder), ...options });
    this.applyGreyscale(holder, options);
  }

  fadeInstance(a, b) {
    const [pair, instances] = [this.meshes[3], [(a % 3) / 2, (b % 3) / 2]];
    for (const [index, factor] of instances.entries())
      this.applyGreyscale(pair).setIntensityAt(index, factor);
    this.looks.set(pair, { ...this.looks.get(pair), instances });
  }

  dispose(a) {
    const holder = this.holders[a % this.holders.length];
    if (this.looks.delete(holder)) this.applyGreyscale(holder).dispose();
  }

  clone(a) {
    const original = this.meshes[a % 4];
    const clone = original.clone();
    if (this.looks.has(original)) this.looks.set(clone, this.looks.get(original));
    original.parent.add(clone).remove(original);
    this.meshes[a % 4] = clone;
  }

  reparent(a, b) {
    const [child, parent] = [this.objects[1 + (a % 6)], this.groups[b % 3]];
    if (!child.getObjectById(parent.id)) parent.add(child);
  }

  swap(a, b) {
    this.meshes[a % 4].material = this.createMaterial(colors[b % 3]);
  }

  share(a, b) {
    this.meshes[a % 4].material = this.meshes[b % 4].material;
  }

  setPass(a, b) {
    this.hasPass = a % 3 > 0;
    this.kept.splice(0, 1, ...(a % 3 > 1 ? [this.objects[1 + (b % 6)]] : []));
  }

  replaceHook(a) {
    this.objects[a % 7].onBeforeRender = () => {};
  }

  deleteHooks(a) {
    const { material } = this.meshes[a % 4];
    delete material.onBeforeCompile;
    delete material.customProgramCacheKey;
    material.needsUpdate = true;
  }

  wrapHooks(a) {
    const mesh = this.meshes[a % 4];
    for (const [owner, name] of [
      [mesh, "onBeforeRender"],
      [mesh.material, "onBeforeCompile"],
    ]) {
      const previous = owner[name];
      owner[name] = function (...parameters) {
        return previous.apply(this, parameters);
      };
    }
  }

  expected(column) {
    const mesh = this.meshes[column >> 1];
    const lineage = [mesh];
    while (lineage.at(-1).parent) lineage.push(lineage.at(-1).parent);
    const acts = ({ region, regionInvert = false }) =>
      !region || column / 4 - 0.875 < -region.constant !== regionInvert;
    const look = [mesh.material, ...lineage]
      .flatMap((holder) => this.looks.get(holder) ?? [])
      .slice(0, 4)
      .find(acts);

    let color = this.colorOf.get(mesh.material);
    if (look) {
      const intensity = (look.intensity ?? 1) * (look.instances?.[column % 2] ?? 1);
      const alpha = 1 - intensity * (1 - (look.opacity ?? 1));
      // The background is black. WebGPURenderer blends linear values, and WebGLRenderer encoded ones.
      color = looked(color, { ...look, intensity }).map((level) =>
        this.isNodeHost ? toLevel(alpha * toLinear(level)) : alpha * level,
      );
    }
    const isKept = lineage.some((object) => this.kept.includes(object));
    return this.hasPass ? looked(color, { ...passLook, isKeptObject: isKept }) : color;
  }
}

const edits =
  "apply apply apply apply fadeInstance dispose clone reparent reparent swap share setPass replaceHook wrapHooks deleteHooks";
const edit = fc.tuple(fc.constantFrom(...edits.split(" ")), fc.nat(923), fc.nat(107));
const frames = fc.array(fc.array(edit, { minLength: 2, maxLength: 5 }), { minLength: 14, maxLength: 14 });

test.each(hosts)("on the $name, random edits leave the pixels that the model gives", async (host) => {
  let frameCount = 0;
  for (const walk of fc.sample(frames, { seed: 13, numRuns: 5, unbiased: true })) {
    const stage = await host.reuseStage();
    const model = new Walk(stage, host);
    const surface = host.passes.NoirRenderer?.(stage, { ...passLook, keepObjects: model.kept });
    for (const frame of walk) {
      for (const [name, a, b] of frame) if (surface || name !== "setPass") model[name](a, b);
      const expected = Array.from({ length: 8 }, (_, column) => model.expected(column));
      expectColumns(await stage.shoot(model.hasPass && surface), expected);
      frameCount++;
    }
  }
  expect(frameCount).toBe(70);
});
