import * as THREE from "three";
import { GreyscaleMaterial } from "three-noir";
import { describe, expect, test, vi } from "vitest";
import { expectColumns, expectFrame, expectPixel } from "../support/Frame.js";
import { colorOf, inColumns, solidTexture, textureOf, threeVersion, wall } from "../support/props.js";
import { faded } from "../support/reference.js";
import { createStage } from "../support/webglHosts.js";
import version1 from "./storedMaterialVersion1.json";

const azure = [0, 100, 200];
const flat = (options) =>
  new GreyscaleMaterial({ color: colorOf(azure), lightPower: 0, lightAmbient: 1, ...options });

test("is a ShaderMaterial, and links no program when a number or a colour changes", async () => {
  const stage = createStage();
  const { material } = stage.add(wall(flat()));
  expect(material).toBeInstanceOf(THREE.ShaderMaterial);
  await stage.shoot();
  const link = vi.spyOn(stage.renderer.getContext(), "linkProgram");
  material.setValues({
    color: "red",
    formula: "value",
    lightAmbient: 0.2,
    lightPower: 0.4,
    lightDirection: [0, 0, -3],
  });
  expectPixel((await stage.shoot()).at(), 153);
  expect(link).not.toHaveBeenCalled();
});

describe.each([false, true])("lights: %s", (lights) => {
  function litStage(options) {
    const stage = createStage(options);
    stage.add(new THREE.AmbientLight("white", Math.PI));
    return stage;
  }

  test("obeys local and global clipping planes", async () => {
    const stage = litStage();
    stage.renderer.localClippingEnabled = true;
    stage.renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 0, 0), 0.3)];
    stage.add(wall(flat({ lights, clippingPlanes: [new THREE.Plane(new THREE.Vector3(-1, 0, 0), 0.3)] })));
    expectColumns(await stage.shoot(), [0, 100, 0]);
  });

  test("meets a built-in material at the right depth, under logarithmic depth", async () => {
    const stage = litStage({ logarithmicDepthBuffer: true }).lookFrom(0, 0, 2);
    stage.add(wall(flat({ lights }))).rotation.y = 0.3;
    stage.add(wall(new THREE.MeshBasicMaterial()));
    expectColumns(await stage.shoot(), [100, 255]);
  });

  test("is tone mapped only if asked", async () => {
    const stage = litStage();
    stage.renderer.toneMapping = THREE.ReinhardToneMapping;
    stage.add(
      ...inColumns([false, true].map((toneMapped) => wall(flat({ lights, toneMapped, color: "white" })))),
    );
    // Reinhard takes 1 to a half, which is encoded as 187.5.
    expectColumns(await stage.shoot(), [255, 187.5]);
  });

  test("a clone is alike, and independent", async () => {
    const stage = litStage();
    const original = flat({ lights, color: "white", map: solidTexture(azure), formula: "value" });
    const [clone, copy] = [original.clone(), new GreyscaleMaterial().copy(original)];
    stage.add(...inColumns([original, clone, copy].map(wall)));
    original.formula = "average";
    copy.color.set("black");
    expectColumns(await stage.shoot(), [100, 200, 0]);
    expect(clone.map).toBe(original.map);
  });
});

test("with lights, takes the scene's environment as a Lambert material does", async () => {
  const stage = createStage().lookFrom(0, 0, 4);
  stage.add(new THREE.AmbientLight("white", 0.5));
  stage.scene.environment = textureOf(64, 32, (x, y) => [4 * x, 8 * y, 90]);
  stage.scene.environment.mapping = THREE.EquirectangularReflectionMapping;
  const ball = stage.add(new THREE.Mesh(new THREE.SphereGeometry(), new THREE.MeshLambertMaterial()));
  const lambert = await stage.shoot();
  ball.material = new GreyscaleMaterial({ lights: true });
  expectFrame(await stage.shoot(), (_, x, y) => faded(lambert.at(x, y), "average"), 2);
});

describe("storing", () => {
  const options = {
    lightPower: 0.4,
    lightAmbient: 0.1,
    formula: { weights: [0, 0.5, 0.5] },
    intensity: 0.5,
    name: "stone",
    side: THREE.DoubleSide,
    transparent: true,
    opacity: 0.8,
    flatShading: true,
    fog: false,
    toneMapped: false,
    userData: { weight: 3 },
  };
  const create = (map) =>
    new GreyscaleMaterial({ ...options, map, color: new THREE.Color(1, 1, 0), lightDirection: [0, 0, -2] });

  async function expectRestored(material) {
    expect(material).toBeInstanceOf(GreyscaleMaterial);
    for (const [name, value] of Object.entries(options)) expect(material[name], name).toEqual(value);
    const stage = createStage();
    stage.add(wall(material));
    // The texel is lit to (100, 50, 0), whose grey is 25, at an opacity of 0.8.
    expectPixel((await stage.shoot()).at(), [50, 30, 10]);
  }

  test("survives toJSON and fromJSON", async () => {
    const json = JSON.parse(JSON.stringify(create(solidTexture([200, 100, 50]))));
    const loader = new THREE.ObjectLoader();
    const textures = loader.parseTextures(json.textures, await loader.parseImagesAsync(json.images));
    await expectRestored(new GreyscaleMaterial().fromJSON(json, textures));
  });

  test("loads what format version 1 stored", async () => {
    await expectRestored(
      new GreyscaleMaterial().fromJSON(version1, { [version1.map]: solidTexture([200, 100, 50]) }),
    );
  });

  test.runIf(threeVersion >= 185)("loads with a whole object, once registered", async () => {
    THREE.MaterialLoader.registerMaterial("GreyscaleMaterial", GreyscaleMaterial);
    const json = JSON.parse(JSON.stringify(wall(create(solidTexture([200, 100, 50])))));
    await expectRestored((await new THREE.ObjectLoader().parseAsync(json)).material);
  });

  test("refuses another format or a bad value, and keeps its own", () => {
    const material = new GreyscaleMaterial({ lightPower: 3 });
    const edited = (changes) => ({
      ...version1,
      map: undefined,
      greyscale: { ...version1.greyscale, ...changes },
    });
    expect(() => material.fromJSON(edited({ version: 2 }))).toThrow(/greyscale.version must be 1, but got 2/);
    expect(() => material.fromJSON(edited({ formula: "luma" }))).toThrow(/"luma"/);
    expect([material.lightPower, material.name]).toEqual([3, ""]);
  });
});
