import { LensflareElement, LensflareMesh } from "three/addons/objects/LensflareMesh.js";
import { WebGLNodesHandler } from "three/addons/tsl/WebGLNodesHandler.js";
import {
  color,
  mrt,
  output,
  outputStruct,
  pass,
  positionGeometry,
  positionWorld,
  texture,
  varying,
  vec4,
} from "three/tsl";
import * as THREE from "three/webgpu";
import * as root from "three-noir";
import { applyGreyscale, GreyscaleNodeMaterial } from "three-noir/tsl";
import { describe, expect, test } from "vitest";
import * as second from "#secondCopy/tsl.ts";
import { expectColumns, expectFrame, expectPixel } from "../../support/Frame.js";
import {
  basic,
  halfRed,
  inColumns,
  instancedColumns,
  red,
  solidTexture,
  threeVersion,
  wall,
} from "../../support/props.js";
import { faded } from "../../support/reference.js";
import { looked } from "../../support/referenceLook.js";
import { takeWarnings } from "../../support/warnings.js";
import * as webgl from "../../support/webglHosts.js";
import { hosts } from "../../support/webgpuHosts.js";

const Basic = THREE.MeshBasicNodeMaterial;
const redMaterials = {
  "reads a private field in setup": () =>
    new (class extends Basic {
      #paint = color("red");
      setup(builder) {
        this.colorNode = this.#paint;
        super.setup(builder);
      }
    })(),
  "sets its outputNode in setup": () =>
    new (class extends Basic {
      setup(builder) {
        this.outputNode = vec4(1, 0, 0, 1);
        super.setup(builder);
      }
    })(),
  "has a setup of its own": () =>
    Object.assign(new Basic(), {
      setup(builder) {
        this.colorNode = color("red");
        Basic.prototype.setup.call(this, builder);
      },
    }),
};

describe.each(hosts)("$name", ({ createStage }) => {
  test.each(Object.keys(redMaterials))("greys a node material that %s", async (name) => {
    const stage = await createStage();
    applyGreyscale(stage.add(wall(redMaterials[name]())));
    expectPixel((await stage.shoot()).at(), 76);
  });

  test("of an outputStruct, greys the first output and keeps the second", async () => {
    const stage = await createStage({ size: [4, 4] });
    const outputNode = outputStruct(vec4(1, 0, 0, 1), vec4(0, 1, 0, 1));
    applyGreyscale(stage.add(wall(new Basic({ outputNode }))));
    const target = new THREE.RenderTarget(4, 4, { count: 2, type: THREE.HalfFloatType });
    stage.renderer.setRenderTarget(target);
    stage.renderer.render(stage.scene, stage.camera);
    stage.renderer.setRenderTarget(null);
    for (const [i, expected] of [76, [0, 255, 0]].entries()) {
      expectPixel(
        (await stage.shoot(new THREE.RenderPipeline(stage.renderer, texture(target.textures[i])))).at(),
        expected,
      );
    }
  });

  test("under MRT, greys the colour and the background, and keeps the data", async () => {
    const stage = await createStage();
    stage.add(wall(basic(red))).position.x = 1;
    stage.scene.background = new THREE.Color("blue");
    applyGreyscale(stage.scene);
    const scenePass = pass(stage.scene, stage.camera).setMRT(mrt({ output, data: vec4(0, 1, 0, 1) }));
    const [shown, data] = ["output", "data"].map(
      (name) => new THREE.RenderPipeline(stage.renderer, scenePass.getTextureNode(name)),
    );
    expectColumns(await stage.shoot(shown), [29, 76]);
    expectPixel((await stage.shoot(data)).at(40, 8), [0, 255, 0]);
  });

  test.each(["output", "beauty"])(
    "under MRT, the attachment %s and its background get the look",
    async (name) => {
      const stage = await createStage();
      stage.add(wall(basic(red))).scale.setScalar(0.2);
      stage.scene.background = new THREE.Color(0x808080);
      const target = new THREE.RenderTarget(48, 48, { count: 2, type: THREE.HalfFloatType });
      target.textures[0].name = name;
      target.textures[1].name = "data";
      const show = (index) => {
        stage.renderer.setRenderTarget(target);
        stage.renderer.setMRT(mrt({ [name]: output, data: vec4(0, 1, 0, 1) }));
        stage.renderer.render(stage.scene, stage.camera);
        stage.renderer.setMRT(null);
        stage.renderer.setRenderTarget(null);
        return stage.shoot(new THREE.RenderPipeline(stage.renderer, texture(target.textures[index])));
      };
      const data = await show(1);
      applyGreyscale(stage.scene, { vignette: 1 });
      const frame = await show(0);
      expectPixel(frame.at(), 76);
      expectPixel(frame.at(0, 0), looked([128, 128, 128], { vignette: 1 }, [1 / 96, 1 / 96]));
      expectFrame(await show(1), data, 0);
    },
  );

  test("an instanced material that uses every texture unit takes all but grain, with one warning", async () => {
    const stage = await createStage();
    const { gl } = stage.renderer.backend;
    const length = gl?.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS) ?? 16;
    const samples = Array.from({ length }, () => texture(solidTexture(red)));
    const fragmentNode = samples.reduce((sum, sample) => sum.add(sample)).div(length);
    applyGreyscale(stage.add(instancedColumns(new Basic({ fragmentNode }))), { grain: 0.001 }).setIntensityAt(
      1,
      0.5,
    );
    for (let frame = 0; frame < 2; frame++) expectColumns(await stage.shoot(), [76, halfRed, 76]);
    expect(takeWarnings()).toEqual([expect.stringMatching(/limit of texture units.*leaves out: grain\.$/)]);
  });

  test.each(["scene", "mesh"])("a bundle follows a handle on its %s after its first frame", async (owner) => {
    const stage = await createStage();
    const mesh = wall(basic(red));
    stage.add(new THREE.BundleGroup().add(mesh));
    expectPixel((await stage.shoot()).at(), red);
    const handle = applyGreyscale(owner === "scene" ? stage.scene : mesh);
    expectPixel((await stage.shoot()).at(), 76);
    handle.intensity = 0.5;
    expectPixel((await stage.shoot()).at(), halfRed);
    handle.setValues({ intensity: 1, lift: 0.2 });
    expectPixel((await stage.shoot()).at(), 112);
    handle.dispose();
    expectPixel((await stage.shoot()).at(), red);
  });

  test("two copies of the library grey meshes that share a material", async () => {
    const stage = await createStage();
    const material = basic(red);
    const meshes = inColumns([material, material, material].map(wall));
    stage.add(...meshes);
    applyGreyscale(meshes[0]);
    second.applyGreyscale(meshes[1]);
    expectColumns(await stage.shoot(), [76, 76, red]);
  });

  test("a region takes no varying", async () => {
    const stage = await createStage();
    const rows = Array.from({ length: 15 }, (_, i) => varying(vec4(positionGeometry.z.add(i))));
    const fragmentNode = rows.reduce((sum, row, i) => sum.add(row.sub(i)), vec4(1, 0, 0, 1));
    applyGreyscale(stage.add(wall(new Basic({ fragmentNode }))), { region: new THREE.Plane() });
    expectColumns(await stage.shoot(), [76, red]);
  });

  test("a mask may be a render target's texture, which is painted again", async () => {
    const stage = await createStage();
    const { renderer } = stage;
    const target = new THREE.RenderTarget(4, 4);
    const bounds = new THREE.Box3().setFromArray([-2, 0, -2, 2, 0, 2]);
    applyGreyscale(stage.add(wall(basic(red))), { region: { map: target.texture, bounds } });
    for (const [paint, expected, size] of [
      ["white", 76, 4],
      ["black", red, 4],
      ["white", 76, 8],
    ]) {
      target.setSize(size, size);
      renderer.setRenderTarget(target);
      renderer.render(Object.assign(new THREE.Scene(), { background: new THREE.Color(paint) }), stage.camera);
      renderer.setRenderTarget(null);
      expectPixel((await stage.shoot()).at(), expected);
    }
  });

  test("a region that goes back and forth between two nodes builds twice in all", async () => {
    const stage = await createStage();
    const regions = [positionWorld.x.lessThan(0), positionWorld.x.greaterThan(0)];
    const handle = applyGreyscale(stage.add(wall(basic(red))), { region: regions[0] });
    const builds = [];
    await stage.shoot();
    stage.renderer.debug.onNodeBuilderCreated = (builder) => builds.push(builder.object.type);
    for (const side of [1, 0, 1, 0]) {
      handle.region = regions[side];
      expectColumns(await stage.shoot(), side ? [red, 76] : [76, red]);
    }
    expect(builds).toEqual(["Mesh"]);
  });

  test("a LensflareMesh is grey in a greyed scene", async () => {
    const stage = (await createStage({ size: [96, 96] })).lookFrom(0, 0, 4);
    stage.add(new LensflareMesh()).addElement(new LensflareElement(solidTexture([200, 0, 0]), 40, 0));
    const plain = await stage.shoot();
    expect(plain.at()[0]).toBeGreaterThan(100);
    applyGreyscale(stage.scene);
    expectPixel((await stage.shoot()).at(), faded(plain.at()), 2);
  });

  test.runIf(threeVersion >= 187)("a NodeMaterialInstance of a GreyscaleNodeMaterial draws", async () => {
    const stage = await createStage();
    const material = new GreyscaleNodeMaterial({ map: solidTexture(red), lightPower: 0, lightAmbient: 1 });
    const instances = [1, 0].map((intensity) =>
      Object.assign(new THREE.NodeMaterialInstance(material), { intensity }),
    );
    stage.add(...inColumns(instances.map(wall)));
    expectColumns(await stage.shoot(), [85, red]);
  });

  test("one scene may be greyed by both entries, each for its own renderer", async () => {
    const stages = [await createStage(), webgl.createStage()];
    stages[1].scene = stages[0].scene;
    const mesh = stages[0].add(wall(basic(red)));
    for (const apply of [applyGreyscale, root.applyGreyscale])
      for (const object of [stages[0].scene, mesh]) apply(object);
    for (const stage of stages) expectPixel((await stage.shoot()).at(), 76);
  });

  test("GreyscaleNodeMaterial stores a hue mix", async () => {
    const stage = await createStage();
    const options = { color: "red", lightPower: 0, lightAmbient: 1, formula: { hues: [0.4, 0, 0, 0, 0, 0] } };
    const json = JSON.parse(JSON.stringify(new GreyscaleNodeMaterial(options)));
    stage.add(wall(new GreyscaleNodeMaterial().fromJSON(json)));
    expectPixel((await stage.shoot()).at(), 102);
  });
});

test("under WebGLNodesHandler, a node material is patched once", async () => {
  const stage = webgl.createStage();
  stage.renderer.setNodesHandler(new WebGLNodesHandler());
  const { material } = stage.add(wall(new Basic({ colorNode: color("red") })));
  root.applyGreyscale(stage.scene);
  for (let frame = 0; frame < 2; frame++) await stage.shoot();
  const { version } = material;
  for (let frame = 0; frame < 3; frame++) expectPixel((await stage.shoot()).at(), 76);
  expect(material.version).toBe(version);
});

test.runIf(threeVersion >= 187)(
  "a greyed scene's meshes stay one batch in a MeshletDrawingPipeline",
  async () => {
    const stage = (await hosts[0].createStage()).lookFrom(0, 0, 3);
    const { renderer } = stage;
    const { MeshletDrawingPipeline } = await import("three/addons/pipelines/MeshletDrawingPipeline.js");
    renderer.drawingPipeline = new MeshletDrawingPipeline();
    const ball = new THREE.Mesh(
      new THREE.SphereGeometry(),
      new THREE.MeshStandardMaterial({ color: 0, emissive: "red" }),
    );
    stage.add(...Array.from({ length: 100 }, () => ball.clone()));
    const drawsOf = async (expected) => {
      for (let frame = 0; frame < 5; frame++) await stage.shoot();
      renderer.info.autoReset = false;
      renderer.info.reset();
      expectPixel((await stage.shoot()).at(), expected);
      return renderer.info.render.drawCalls;
    };
    const plain = await drawsOf(red);
    applyGreyscale(stage.scene);
    expect([plain < 10, await drawsOf(76)]).toEqual([true, plain]);
  },
);
