import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectColumns, expectFrame, expectPixel } from "../support/Frame.js";
import * as props from "../support/props.js";
import { faded } from "../support/reference.js";
import { expectRegion, placeOnPlane } from "../support/referenceRegion.js";
import { takeWarnings } from "../support/warnings.js";

const { basic, halfRed, red, wall } = props;
const at = (x, y, z) => new THREE.Vector3(x, y, z);
const ball = (x, y, radius) => new THREE.Sphere(at(x, y, 0), radius);
const below = (height) => new THREE.Plane(at(0, 1, 0), -height);

const regions = {
  "a sphere": new THREE.Sphere(at(0.2, -0.1, 0.3), 0.7),
  "a box": new THREE.Box3(at(-0.5, -0.8, -1), at(0.6, 0.1, 1)),
  "an endless box": new THREE.Box3(at(-0.5, -Infinity, -Infinity), at(0.6, 0.1, Infinity)),
  "a plane": new THREE.Plane(at(0.6, 0.8, 0), 0.2),
  "a union of eight": [
    below(-0.8),
    ...[0, 1, 2, 3, 4].map((i) => ball(0.4 * i - 0.8, 0.6, 0.15)),
    new THREE.Box3(at(-0.9, -0.4, -1), at(-0.5, 0, 1)),
    ball(0.5, -0.2, 0.3),
  ],
};

describe.each(hosts)("$name", ({ createStage, reuseStage, applyGreyscale }) => {
  async function redWall(options, parameters) {
    const stage = await reuseStage({ size: [64, 64], ...parameters });
    const mesh = stage.add(wall(basic(red)));
    return { stage, mesh, handle: applyGreyscale(mesh, options) };
  }

  test.each(Object.keys(regions))("%s: hard, feathered, inverted and half-way", async (name) => {
    const { stage, handle } = await redWall({ region: regions[name] });
    for (const options of [{}, { regionFeather: 0.4 }, { regionInvert: true, intensity: 0.5 }]) {
      handle.setValues(options);
      expectRegion(await stage.shoot(), handle, placeOnPlane(stage.camera));
    }
  });

  test("an empty shape or array holds nothing, nor does one that is edited to NaN", async () => {
    const sphere = ball(0, 0, 9);
    const { stage, handle } = await redWall({ region: [sphere, ball(0.5, 0, 0.4)] });
    expectColumns(await stage.shoot(), [76, 76]);
    sphere.center.x = Number.NaN;
    expectColumns(await stage.shoot(), [red, 76]);
    const broken = [
      ball(0, 0, Number.NaN),
      below(Number.NaN),
      new THREE.Plane(at(0, 0, 0), -1),
      new THREE.Box3(at(Number.NaN, -9, -9), at(9, 9, 9)),
    ];
    for (const region of [[], new THREE.Sphere(), new THREE.Box3(), broken]) {
      handle.setValues({ region, regionFeather: 5, regionInvert: false });
      expectFrame(await stage.shoot(), () => red, 0);
      handle.regionInvert = true;
      expectFrame(await stage.shoot(), () => faded(red), 1);
    }
  });

  test("a ninth shape that is pushed in place gets one warning", async () => {
    const region = Array.from({ length: 8 }, () => ball(-0.5, 0, 0.4));
    const { stage } = await redWall({ region });
    region.push(ball(0.5, 0, 0.4));
    for (let frame = 0; frame < 2; frame++) expectColumns(await stage.shoot(), [76, red]);
    expect(takeWarnings()).toEqual([expect.stringContaining("first 8 shapes")]);
  });

  test("a mask lies as on a plane that faces up, and may be painted between frames", async () => {
    const stage = await reuseStage({ size: [64, 64] });
    stage.camera.position.set(0, 5, 0);
    stage.camera.rotation.x = -Math.PI / 2;
    const map = props.textureOf(2, 2, (x, y) => [[255, 0, 128, 0][x + 2 * y], 0, 0], THREE.NoColorSpace);
    stage.add(wall(basic(red))).rotateX(-Math.PI / 2);
    const handle = applyGreyscale(stage.scene, {
      region: { map, bounds: new THREE.Box3(at(-0.5, 3, -0.5), at(0.5, 3, 0.5)) },
    });
    const quarters = (frame) => [frame.at(24, 24), frame.at(40, 24), frame.at(24, 40), frame.at(8, 24)];
    const expectQuarters = async (expected) => {
      for (const [i, pixel] of quarters(await stage.shoot()).entries()) expectPixel(pixel, expected[i]);
    };
    await expectQuarters([76, red, halfRed, red]);
    map.image.data[4] = 255;
    map.needsUpdate = true;
    await expectQuarters([76, 76, halfRed, red]);
    handle.regionInvert = true;
    await expectQuarters([red, red, halfRed, 76]);
    handle.region = { ...handle.region, map: props.solidTexture([0, 0, 0], THREE.NoColorSpace) };
    await expectQuarters([76, 76, 76, 76]);
  });

  test("objects that share a material have a region each, or none, and the share multiplies an instance's", async () => {
    const stage = await reuseStage();
    const material = basic(red);
    const meshes = props.inColumns([material, material, material, material].map(wall));
    stage.add(...meshes);
    applyGreyscale(meshes[0], { region: below(-0.5) });
    applyGreyscale(meshes[1], { region: below(0.5) });
    applyGreyscale(meshes[2]);
    expectColumns(await stage.shoot(), [red, 76, 76, red]);

    for (const create of [props.instancedColumns, props.batchedColumns]) {
      stage.scene.clear();
      applyGreyscale(stage.add(create(material)), {
        region: new THREE.Plane(at(1, 0, 0), -1 / 3),
      }).setIntensityAt(0, 0.5);
      expectColumns(await stage.shoot(), [halfRed, 76, red]);
    }
  });

  test("a background lies outside every region", async () => {
    const stage = (await reuseStage()).lookFrom(0, 0, 4);
    const handle = applyGreyscale(stage.scene, { region: ball(0, 0, 1e6) });
    for (const background of [new THREE.Color("red"), props.solidTexture(red)]) {
      stage.scene.background = background;
      handle.regionInvert = false;
      expectPixel((await stage.shoot()).at(), red);
      handle.regionInvert = true;
      expectPixel((await stage.shoot()).at(), 76);
    }
  });

  const objects = {
    sprite: () => new THREE.Sprite(new THREE.SpriteMaterial({ color: "red", rotation: 0.5 })),
    points: () =>
      new THREE.Points(
        new THREE.PlaneGeometry(1.7, 1.7, 5, 5),
        new THREE.PointsMaterial({ color: "red", size: 9, sizeAttenuation: false }),
      ),
    lines: () =>
      new THREE.LineSegments(
        new THREE.PlaneGeometry(1.7, 1.7, 5, 5),
        new THREE.LineBasicMaterial({ color: "red" }),
      ),
    "morphed mesh": () => props.morphedBox(basic(red)),
    "lit mesh": () => wall(new THREE.MeshStandardMaterial({ color: 0, emissive: "red" })),
  };

  test.each(Object.keys(objects))("a %s is cut where it is drawn", async (name) => {
    const stage = await reuseStage({ size: [64, 64] });
    stage.add(objects[name]());
    const plain = await stage.shoot();
    const handle = applyGreyscale(stage.scene, { region: below(0.15) });
    expectRegion(await stage.shoot(), handle, placeOnPlane(stage.camera), plain);
  });

  test("on a running character, a line stays level in the world, or travels and turns with it", async () => {
    const stage = await reuseStage({ size: [64, 64] });
    const character = stage.add(props.bentBar(basic(red)));
    const handle = applyGreyscale(character, { region: below(0.1) });
    for (const regionSpace of [null, character]) {
      for (const time of [0, 0.4, 0.8]) {
        character.skeleton.bones[1].rotation.z = 1.5 * time - 0.5;
        character.position.set(0.3 * time, -0.2 * time, 0);
        character.rotation.z = time;
        handle.setValues({ regionSpace, intensity: 0 });
        const plain = await stage.shoot();
        handle.intensity = 1;
        expectRegion(await stage.shoot(), handle, placeOnPlane(stage.camera), plain);
      }
    }
  });

  test("a camera whose parent is scaled sees the region where it lies", async () => {
    const { stage } = await redWall({ region: ball(-0.5, 0, 0.4) });
    stage.add(new THREE.Group().add(stage.lookFrom(0, 0, 1).camera)).scale.setScalar(3);
    expectColumns(await stage.shoot(), [76, red]);
  });

  test("each eye of an ArrayCamera sees the region from its own place", async () => {
    const stage = await createStage({ size: [128, 64] });
    stage.add(new THREE.Mesh(new THREE.PlaneGeometry(9, 9), basic(red)));
    stage.camera = props.twoEyes(128, 64, 0.6);
    const places = stage.camera.cameras.map((eye) => placeOnPlane(eye));
    const handle = applyGreyscale(stage.scene, { region: ball(0, 0.1, 0.5) });
    expectRegion(await stage.shoot(), handle, (u, v) => places[Math.floor(2 * u)]((2 * u) % 1, v));
  });

  test.each([false, true])("a hard edge is smooth, with antialias: %s", async (antialias) => {
    const { stage } = await redWall(
      { region: new THREE.Plane(at(0.05, 1, 0).normalize(), 0) },
      { antialias },
    );
    const frame = await stage.shoot();
    // A row crosses this shallow edge over some twenty pixels.
    const row = Array.from({ length: 64 }, (_, x) => frame.at(x, 32)[1]);
    expect([row[0], row[63]]).toEqual([76, 0]);
    expect(Math.max(...row.slice(1).map((level, x) => Math.abs(level - row[x])))).toBeLessThan(9);
  });

  test("a floor that lies in a region's face does not speckle", async () => {
    const stage = (await reuseStage()).lookFrom(1, 3, 2);
    stage.add(new THREE.Mesh(new THREE.PlaneGeometry(30, 30).rotateX(-Math.PI / 2), basic(red)));
    applyGreyscale(stage.scene, { region: below(0) });
    expectFrame(await stage.shoot(), () => halfRed, 12);
  });
});
