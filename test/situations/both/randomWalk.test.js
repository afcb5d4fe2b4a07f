// Random edits to a small scene. After each few, its pixels must be what a simple model says.
import fc from "fast-check";
import * as THREE from "three";
import { expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectColumns } from "../../support/Frame.js";
import { basic, inColumns, wall } from "../../support/props.js";
import { looked } from "../../support/referenceLook.js";

const colors = [
  [255, 0, 0],
  [0, 200, 60],
  [40, 80, 255],
];
const looks = [{}, { intensity: 0 }, { intensity: 0.5 }, { formula: "value" }, { lift: 0.3 }];
const defaults = { intensity: 1, formula: "rec601" };

class Walk {
  /** The model: the look of each object that has a handle, and the colour of each material. */
  handles = new Map();
  colorOf = new Map();
  hookCalls = 0;

  constructor(stage, applyGreyscale) {
    Object.assign(this, { applyGreyscale });
    this.materials = colors.map((color) => this.createMaterial(color));
    this.meshes = inColumns([0, 1, 2, 0].map((i) => wall(this.materials[i])));
    this.groups = [stage.scene, new THREE.Group(), new THREE.Group()];
    stage.add(...this.meshes, ...this.groups.slice(1));
    this.objects = [...this.groups, ...this.meshes];
  }

  createMaterial(color) {
    const material = basic(color);
    this.colorOf.set(material, color);
    return material;
  }

  apply(a, b) {
    const object = this.objects[a % 7];
    const options = looks[b % looks.length];
    const look = { ...defaults, ...this.handles.get(object)?.look, ...options };
    this.handles.set(object, { look, handle: this.applyGreyscale(object, options) });
  }

  dispose(a) {
    this.handles.get(this.objects[a % 7])?.handle.dispose();
    this.handles.delete(this.objects[a % 7]);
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

  replaceHook(a) {
    this.objects[a % 7].onBeforeRender = () => this.hookCalls++;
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

  expected() {
    return this.meshes.map((mesh) => {
      let owner = mesh;
      while (owner && !this.handles.has(owner)) owner = owner.parent;
      const color = this.colorOf.get(mesh.material);
      return owner ? looked(color, this.handles.get(owner).look) : color;
    });
  }
}

const edit = fc.tuple(
  fc.constantFrom(
    "apply",
    "apply",
    "dispose",
    "reparent",
    "swap",
    "share",
    "replaceHook",
    "wrapHooks",
    "deleteHooks",
  ),
  fc.nat(83),
  fc.nat(59),
);
const frames = fc.array(fc.array(edit, { minLength: 1, maxLength: 4 }), { minLength: 12, maxLength: 12 });

test.each(hosts)("on the $name, random edits leave the pixels that the model gives", async (host) => {
  let frameCount = 0;
  const walk = async (edits) => {
    const stage = await host.reuseStage();
    const model = new Walk(stage, host.applyGreyscale);
    for (const frame of edits) {
      for (const [name, a, b] of frame) model[name](a, b);
      expectColumns(await stage.shoot(), model.expected());
      frameCount++;
    }
  };
  await fc.assert(fc.asyncProperty(frames, walk), { seed: 13, numRuns: 6, endOnFailure: true });
  expect(frameCount).toBe(72);
});
