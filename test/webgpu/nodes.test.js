// What is particular to node materials and pipelines. test/parity holds the rest.
import { color, output, pass, positionWorld, reflector, texture, vec4 } from "three/tsl";
import * as THREE from "three/webgpu";
import { applyGreyscale, noir } from "three-noir/tsl";
import { describe, expect, test } from "vitest";
import { expectColumns, expectFrame, expectPixel } from "../support/Frame.js";
import {
  basic,
  chartColor,
  chartTexture,
  inColumns,
  picture,
  red,
  threeVersion,
  wall,
} from "../support/props.js";
import { faded, toLevel, toLinear } from "../support/reference.js";
import { hosts, pipeline } from "../support/webgpuHosts.js";

const withNodes = (nodes) => new THREE.MeshBasicNodeMaterial(nodes);

const redMaterials = {
  colorNode: () => withNodes({ colorNode: color(0xff0000) }),
  outputNode: () => withNodes({ color: "blue", outputNode: output.bgra }),
  fragmentNode: () => withNodes({ fragmentNode: vec4(1, 0, 0, 1) }),
  ...(threeVersion >= 187 && {
    NodeMaterialInstance: () => new THREE.NodeMaterialInstance(redMaterials.colorNode()),
  }),
};

describe.each(hosts)("$name", ({ createStage }) => {
  test.each(Object.keys(redMaterials))("greys a shared material with a user's %s", async (name) => {
    const stage = await createStage();
    const material = redMaterials[name]();
    const { outputNode } = material;
    const meshes = inColumns([material, material, material].map(wall));
    stage.add(...meshes);
    expectColumns(await stage.shoot(), [red, red, red]);
    applyGreyscale(meshes[0]);
    applyGreyscale(meshes[2], { intensity: 0.5 });
    expectColumns(await stage.shoot(), [76, red, [166, 38, 38]]);
    expect(material.outputNode).toBe(outputNode);
  });

  test("an outputNode set later still runs", async () => {
    const stage = await createStage();
    const { material } = stage.add(wall(withNodes({ color: "red" })));
    applyGreyscale(stage.scene);
    await stage.shoot();
    Object.assign(material, { outputNode: output.bgra, needsUpdate: true });
    expectPixel((await stage.shoot()).at(), 29);
  });

  test("a region may be a node, for each of the meshes that share a material", async () => {
    const stage = await createStage();
    const material = basic(red);
    const meshes = inColumns([material, material, material].map(wall));
    stage.add(...meshes);
    const handle = applyGreyscale(meshes[0], { region: positionWorld.x.lessThan(0) });
    applyGreyscale(meshes[1], { region: positionWorld.z.add(0.5) });
    expectColumns(await stage.shoot(), [76, [166, 38, 38], red]);
    handle.regionInvert = true;
    expectColumns(await stage.shoot(), [red, [166, 38, 38], red]);
    handle.region = positionWorld.x.greaterThan(0);
    expectColumns(await stage.shoot(), [76, [166, 38, 38], red]);
  });

  test("greys a backgroundNode", async () => {
    const stage = (await createStage()).lookFrom(0, 0, 4);
    stage.scene.backgroundNode = color(0xff0000);
    applyGreyscale(stage.scene);
    expectPixel((await stage.shoot()).at(), 76);
  });

  test("a handle greys what a DirectRenderPipeline shows", async () => {
    const stage = await createStage();
    stage.scene.background = new THREE.Color("blue");
    stage.add(wall(basic(red))).translateX(1);
    applyGreyscale(stage.scene);
    const direct = new THREE.DirectRenderPipeline(stage.renderer);
    expectColumns(await stage.shoot({ render: () => direct.render(stage.scene, stage.camera) }), [29, 76]);
  });

  test("what reflector() shows is faded once, from the first frame", async () => {
    const stage = (await createStage()).lookFrom(0, 0, 2);
    const reflection = reflector();
    stage.add(wall(withNodes({ colorNode: reflection })).add(reflection.target));
    stage.add(new THREE.Mesh(new THREE.BoxGeometry(20, 20, 20), basic(red, { side: THREE.BackSide })));
    applyGreyscale(stage.scene, { intensity: 0.5 });
    for (let frame = 0; frame < 3; frame++) expectPixel((await stage.shoot()).at(), [166, 38, 38]);
  });

  test("noir takes any node, and two can be chained", async () => {
    const stage = await createStage({ size: [64, 64] });
    stage.add(picture(chartTexture()));
    const chain = (node) => noir(noir(node.bgra, { intensity: 0.5 }), { formula: "value" });
    const expected = (_, x, y) => faded(faded(chartColor(x, y).reverse(), "rec601", 0.5), "value");
    expectFrame(await stage.shoot(pipeline(stage, chain)), expected, 1);
  });

  test("half-transparent red on a transparent canvas is its own plain frame, greyed", async () => {
    const stage = await createStage({ alpha: true });
    stage.add(wall(basic(red, { transparent: true, opacity: 128 / 255 })));
    expectPixel((await stage.shoot(pipeline(stage))).at(), [128, 0, 0, 128]);
    expectPixel((await stage.shoot(pipeline(stage, noir))).at(), [38, 38, 38, 128]);
  });

  test.each([0x7e00, 0x7c00, 0xfc00, 0xbc00])("the bad half float %i spoils no neighbour", async (bad) => {
    const stage = await createStage({ size: [3, 3] });
    const data = new Uint16Array(4 * 9).map((_, i) =>
      THREE.DataUtils.toHalfFloat(i % 4 < 3 ? toLinear(128) : 1),
    );
    data[4 * 4 + 1] = bad;
    const map = new THREE.DataTexture(data, 3, 3, THREE.RGBAFormat, THREE.HalfFloatType);
    Object.assign(map, { minFilter: THREE.LinearFilter, magFilter: THREE.LinearFilter, needsUpdate: true });
    const frame = await stage.shoot(new THREE.RenderPipeline(stage.renderer, noir(texture(map))));
    // Infinity is as bright as can be. The others count as no green.
    const middle = bad === 0x7c00 ? toLevel(1) : 0.413 * 128;
    expectFrame(frame, (_, x, y) => Array(3).fill(x === 1 && y === 1 ? middle : 128), 1);
  });

  test("dispose frees what noir made", async () => {
    const stage = await createStage();
    const scenePass = pass(stage.scene, stage.camera);
    await stage.shoot(new THREE.RenderPipeline(stage.renderer, scenePass));
    const { textures } = stage.renderer.info.memory;
    for (let cycle = 0; cycle < 3; cycle++) {
      const look = noir(scenePass, { formula: "adaptive", grain: 1 });
      const composer = new THREE.RenderPipeline(stage.renderer, look);
      await stage.shoot(composer);
      composer.dispose();
      look.dispose();
    }
    expect(stage.renderer.info.memory.textures).toBe(textures);
  });
});
