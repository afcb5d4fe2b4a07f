import * as THREE from "three";
import { presets } from "three-noir";
import { describe, expect, test } from "vitest";
import { expectPixel } from "../../support/Frame.js";
import { mounts } from "../../support/mounts.js";
import { basic, red } from "../../support/props.js";

/** Records each assignment to a method of the renderer, or of one of its parts. */
function watchAssignments(renderer) {
  const assigned = [];
  const { renderLists, shadowMap, properties, state, _nodes, _objects, _background, backend } = renderer;
  const owners = [
    renderer,
    renderLists,
    shadowMap,
    properties,
    state,
    _nodes,
    _objects,
    _background,
    backend,
  ];
  for (const [index, owner] of owners.entries()) {
    const descriptors = {};
    for (let each = owner; each && each !== Object.prototype; each = Object.getPrototypeOf(each))
      Object.assign(descriptors, { ...Object.getOwnPropertyDescriptors(each), ...descriptors });
    for (const [name, { value }] of Object.entries(descriptors)) {
      let method = value;
      // WebGPURenderer keeps its current way of drawing an object in fields that end in "Function".
      if (typeof method !== "function" || name.endsWith("Function")) continue;
      Object.defineProperty(owner, name, {
        get: () => method,
        set(replacement) {
          assigned.push(`${index}.${name}`);
          method = replacement;
        },
      });
    }
  }
  return assigned;
}

describe.each(mounts)("$name", ({ host, mount }) => {
  test("handles, passes and outlines together replace each method at most once", async () => {
    const stage = await host.createStage();
    const assigned = watchAssignments(stage.renderer);
    host.applyGreyscale(stage.add(new THREE.Mesh(new THREE.BoxGeometry(), basic(red))));
    for (const look of [
      { outline: 1, glow: 0.01 },
      { ...presets.plain, outline: 1 },
    ]) {
      const surface = mount(stage, look);
      for (let frame = 0; frame < 2; frame++) expectPixel((await stage.shoot(surface)).at(), 76);
      surface.pass.dispose();
    }
    expect(assigned).toContain("0.render");
    expect(assigned).toEqual([...new Set(assigned)]);
  });
});
