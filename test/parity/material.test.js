import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectColumns, expectFrame, expectPixel } from "../support/Frame.js";
import * as props from "../support/props.js";
import { clampLevel, faded, grey } from "../support/reference.js";

const { colorOf, solidTexture, wall } = props;
const headOn = { lightDirection: [0, 0, -1], lightAmbient: 0 };

/** The world normal under a pixel, by ray casting, or nothing near an edge. */
function normalUnder(mesh, camera, frame, x, y) {
  const raycaster = new THREE.Raycaster();
  const cast = (dx, dy) => {
    const point = new THREE.Vector2((x + 0.5 + dx) / frame.width, (y + 0.5 + dy) / frame.height);
    raycaster.setFromCamera(point.multiplyScalar(2).subScalar(1), camera);
    // A sphere is cast against exactly, in its own space, where a point is its own normal.
    const ray = raycaster.ray.clone().applyMatrix4(mesh.matrixWorld.clone().invert());
    const normal =
      mesh.geometry.type === "SphereGeometry"
        ? ray.intersectSphere(new THREE.Sphere(undefined, 1), new THREE.Vector3())
        : raycaster.intersectObject(mesh)[0]?.normal;
    return normal?.applyNormalMatrix(new THREE.Matrix3().getNormalMatrix(mesh.matrixWorld));
  };
  const [normal, ...around] = [
    cast(0, 0),
    cast(-0.2, -0.2),
    cast(0.2, 0.2),
    cast(0.2, -0.2),
    cast(-0.2, 0.2),
  ];
  return normal && around.every((other) => other?.dot(normal) > 0.9995) ? normal : undefined;
}

describe.each(hosts)("$name", ({ reuseStage, GreyscaleMaterial, compose }) => {
  const shapes = {
    sphere: () => new THREE.Mesh(new THREE.SphereGeometry(1, 256, 128)),
    "turned box": () => new THREE.Mesh(new THREE.BoxGeometry(1.4, 1.4, 1.4)).rotateX(0.5).rotateY(0.7),
  };

  describe.each(Object.keys(shapes))("follows the equation over a %s", (shape) => {
    test.each([
      { camera: [0, 0, 4], scale: [1, 1, 1], options: {} },
      { camera: [3, 2, 2], scale: [1, 1, 1], options: { lightPower: 2.5, lightAmbient: 0.4 } },
      {
        camera: [-2, 3, -2],
        scale: [1.3, 0.7, 1],
        options: { lightDirection: [30, -50, 10], intensity: 0.5 },
      },
      { camera: [1, -1, 4], scale: [-1, 1.2, 0.8], options: { lightPower: 1.8, formula: "luminance" } },
    ])("%j", async ({ camera, scale, options }) => {
      const [texel, color] = [
        [60, 140, 240],
        [255, 200, 220],
      ];
      const stage = (await reuseStage({ size: [56, 56] })).lookFrom(...camera);
      const mesh = stage.add(shapes[shape]());
      mesh.material = new GreyscaleMaterial({ map: solidTexture(texel), color: colorOf(color), ...options });
      const parent = stage.add(new THREE.Group().add(mesh));
      parent.scale.set(...scale);
      const frame = await stage.shoot();

      const { lightDirection = [-1, -1, -1], lightPower = 1, lightAmbient = 0.2 } = options;
      const { formula = "average", intensity = 1 } = options;
      const toLight = new THREE.Vector3(...lightDirection).normalize().negate();
      const equation = (_, x, y) => {
        const normal = normalUnder(mesh, stage.camera, frame, x, y);
        if (!normal) return undefined;
        const light = Math.max(0, normal.dot(toLight)) * lightPower + lightAmbient;
        const lit = texel.map((channel, i) => ((channel * color[i]) / 255) * light);
        return [
          ...lit.map((channel) => clampLevel(channel + (grey(lit, formula) - channel) * intensity)),
          255,
        ];
      };
      expectFrame(frame, equation, 1);
    });
  });

  test.each([false, true])("reads an untagged texture as sRGB (lights: %s)", async (lights) => {
    const stage = await reuseStage({ size: [64, 64] });
    const { material } = stage.add(wall(new GreyscaleMaterial({ ...headOn, lights })));
    stage.add(new THREE.AmbientLight(0xffffff, Math.PI));
    for (const colorSpace of [THREE.NoColorSpace, THREE.SRGBColorSpace, THREE.NoColorSpace]) {
      material.map = props.chartTexture(colorSpace);
      expectFrame(await stage.shoot(), (_, x, y) => faded(props.chartColor(x, y), "average"), 1, colorSpace);
    }
  });

  test("uses the texture's own wrap and transform", async () => {
    const stage = await reuseStage();
    const map = props.textureOf(2, 1, (x) => [90 + 120 * x, 0, 0]);
    stage.add(wall(new GreyscaleMaterial({ map, ...headOn })));
    map.wrapS = THREE.RepeatWrapping;
    map.repeat.x = 2;
    expectColumns(await stage.shoot(), [30, 70, 30, 70]);
    map.offset.x = 0.5;
    expectColumns(await stage.shoot(), [70, 30, 70, 30]);
  });

  test("takes a zero direction as no diffuse light, and edits in place", async () => {
    const stage = await reuseStage();
    const { material } = stage.add(wall(new GreyscaleMaterial({ lightDirection: [0, 0, 0] })));
    expectPixel((await stage.shoot()).at(), 51);
    material.lightDirection.set(0, 0, -1e-3);
    material.color.setHex(0x0000ff);
    expectPixel((await stage.shoot()).at(), 102);
  });

  test("leaves alpha alone on the shaded side", async () => {
    const stage = await reuseStage({ alpha: true });
    const map = solidTexture([255, 255, 255, 200]);
    stage.add(
      wall(new GreyscaleMaterial({ map, lightDirection: [0, 0, 1], opacity: 0.5, transparent: true })),
    );
    expectPixel((await stage.shoot()).at(), [20, 20, 20, 100]);
  });

  test("keeps each material's own values when several share a shader", async () => {
    const stage = await reuseStage();
    const options = [{}, { intensity: 0 }, { formula: "value", lightPower: 0.5 }];
    const materials = options.map((own) => new GreyscaleMaterial({ color: "red", ...headOn, ...own }));
    const [first] = props.inColumns(materials.map((material) => stage.add(wall(material))));
    expectColumns(await stage.shoot(), [85, props.red, 127.5]);

    first.material = materials[2].clone();
    materials[2].lightPower = 1;
    materials[1].copy(materials[0]);
    expectColumns(await stage.shoot(), [127.5, 85, 255]);
  });

  test("multiplies by vertex and instance colours", async () => {
    const stage = await reuseStage();
    const mesh = stage.add(props.instancedColumns(new GreyscaleMaterial({ ...headOn, vertexColors: true })));
    const yellow = Array(4).fill([1, 1, 0]).flat();
    mesh.geometry.setAttribute("color", new THREE.Float32BufferAttribute(yellow, 3));
    for (const [i, color] of [0xffffff, 0x0096ff, 0x3c0000].entries())
      mesh.setColorAt(i, new THREE.Color(color));
    expectColumns(await stage.shoot(), [170, 50, 20]);
  });

  test.each([THREE.DoubleSide, THREE.BackSide])("lights the back of side %i", async (side) => {
    const stage = await reuseStage();
    stage.add(wall(new GreyscaleMaterial({ color: "red", ...headOn, side }))).rotateY(Math.PI);
    expectPixel((await stage.shoot()).at(), 85);
  });

  test("shades a geometry without normals flat", async () => {
    const stage = await reuseStage();
    stage.add(wall(new GreyscaleMaterial({ color: "red", ...headOn }))).geometry.deleteAttribute("normal");
    expectPixel((await stage.shoot()).at(), 85);
  });

  test.each([false, true])("its grey comes after fog, with lights %s", async (lights) => {
    const stage = await reuseStage();
    stage.scene.fog = new THREE.Fog(0x0000ff, 2, 8);
    const material = new GreyscaleMaterial({ color: 0, emissive: "red", lights });
    stage.add(...props.inColumns([material, props.basic([255, 0, 0])].map(wall)));
    const [ours, [r, g, b]] = (await stage.shoot()).columns(2);
    expect(Math.min(r, b)).toBeGreaterThan(120);
    expectPixel(ours, (r + g + b) / 3);
  });

  test("emission is added to the lit colour, and its map and intensity act on linear light", async () => {
    const stage = await reuseStage();
    const emissiveMap = solidTexture([255, 255, 0]);
    const options = { color: "red", lightPower: 0, lightAmbient: 0.4, emissive: "cyan", emissiveMap };
    stage.add(wall(new GreyscaleMaterial({ ...options, emissiveIntensity: 0.5 })));
    expectPixel((await stage.shoot()).at(), (102 + 187.5) / 3);
  });

  test.each([false, true])("an alpha map's green cuts it out, with lights %s", async (lights) => {
    const stage = await reuseStage();
    stage.scene.background = new THREE.Color("blue");
    const cutBy = (color) =>
      wall(new GreyscaleMaterial({ color: 0, lights, alphaMap: solidTexture(color), alphaTest: 0.5 }));
    stage.add(
      ...props.inColumns(
        [
          [255, 0, 255],
          [0, 255, 0],
        ].map(cutBy),
      ),
    );
    const [cut, solid] = (await stage.shoot()).columns(2);
    expectPixel(cut, [0, 0, 255]);
    expectPixel(solid, 0);
  });

  test("a normal map turns the surface, by its own scale", async () => {
    const stage = await reuseStage();
    const normalMap = Object.assign(solidTexture([204, 128, 230]), { colorSpace: THREE.NoColorSpace });
    const options = { normalMap, lightDirection: [-1, 0, -1], lightAmbient: 0 };
    const materials = [1, -1].map((x) => new GreyscaleMaterial({ ...options, normalScale: [x, 1] }));
    stage.add(...props.inColumns(materials.map(wall)));
    const [towards, away] = (await stage.shoot()).columns(2);
    expectPixel(towards, (255 * (0.8 + 0.6)) / Math.SQRT2, 2);
    expectPixel(away, (255 * (0.8 - 0.6)) / Math.SQRT2, 2);
  });

  test("from shares a built-in material's maps, copies the rest, and survives JSON", () => {
    const maps = Object.fromEntries(
      ["map", "alphaMap", "normalMap", "emissiveMap"].map((name) => [name, new THREE.Texture()]),
    );
    const values = {
      side: THREE.DoubleSide,
      alphaTest: 0.3,
      vertexColors: true,
      emissiveIntensity: 2,
      flatShading: true,
    };
    const source = new THREE.MeshStandardMaterial({ ...maps, ...values, color: "red", emissive: "blue" });
    source.normalScale.set(1, -1);
    const ported = GreyscaleMaterial.from(source, { lightPower: 0.5 });
    const meta = {
      textures: Object.fromEntries(Object.values(maps).map((map) => [map.uuid, map])),
      images: {},
      nodes: {},
    };
    for (const material of [
      ported,
      ported.clone(),
      new GreyscaleMaterial().fromJSON(ported.toJSON(meta), meta.textures),
    ]) {
      expect(material).toMatchObject({
        ...values,
        lightPower: 0.5,
        lights: false,
        normalScale: { x: 1, y: -1 },
        emissive: { b: 1 },
      });
      for (const [name, map] of Object.entries(maps)) expect(material[name]).toBe(map);
    }
    ported.color.set("lime");
    expect(source.color.getHex()).toBe(0xff0000);
    for (const other of [new THREE.ShaderMaterial(), new THREE.PointsMaterial()])
      expect(() => GreyscaleMaterial.from(other)).toThrow(/applyGreyscale/);
  });

  const leaf = (material) => {
    Object.assign(material, { map: props.leafTexture(), alphaTest: 0.5, side: THREE.DoubleSide });
    return wall(material).rotateX(-0.8);
  };
  const { bentBar, morphedBox, instancedColumns, batchedColumns } = props;
  const knot = (material) => new THREE.Mesh(new THREE.TorusKnotGeometry(0.5, 0.2, 48, 8), material);
  const meshes = { knot, bentBar, morphedBox, instancedColumns, batchedColumns, leaf };

  test.each(Object.keys(meshes))("with lights, equals a greyed Lambert %s and its shadow", async (name) => {
    const shootIn = async (Material, options) => {
      const stage = (await reuseStage({ size: [96, 96] })).lookFrom(1, 3, 4);
      props.lightStage(stage, new Material({ color: 0xc0a0ff, ...options }));
      const mesh = stage.add(meshes[name](new Material({ map: solidTexture([240, 120, 30]), ...options })));
      mesh.castShadow = mesh.receiveShadow = true;
      return stage.shoot();
    };
    const lambert = await shootIn(THREE.MeshLambertMaterial);
    expect(lambert.colorfulness).toBeGreaterThan(100);
    const ours = await shootIn(GreyscaleMaterial, { lights: true });
    expectFrame(ours, (_, x, y) => faded(lambert.at(x, y), "average"), 2);
  });

  test.each(Object.keys(meshes))(
    "under its own light, shapes and shades a %s as three does",
    async (name) => {
      const stage = (await reuseStage({ size: [64, 64] })).lookFrom(1, 1, 4);
      const sun = stage.add(new THREE.DirectionalLight(0xffffff, Math.PI));
      sun.position.set(1, 1, 1);
      const mesh = stage.add(meshes[name](new THREE.MeshLambertMaterial()));
      mesh.material.map &&= props.textureOf(4, 4, (x, y) => [255, 255, 255, (x + y) % 2 ? 255 : 0]);
      const lambert = await stage.shoot();

      const { map, alphaTest, side } = mesh.material;
      mesh.material = new GreyscaleMaterial({ map, alphaTest, side, lightAmbient: 0 });
      // Lambert shows the same cosine, encoded. One level of that is up to 2.3 of ours.
      const cosine = (_, x, y) => Array(3).fill(255 * colorOf(lambert.at(x, y)).g);
      expect(Math.max(...lambert.greens)).toBeGreaterThan(150);
      expectFrame(await stage.shoot(), cosine, 2);
    },
  );

  test("switches lights on and off, and gives the same grey under a composer", async () => {
    const stage = await reuseStage();
    const { material } = stage.add(wall(new GreyscaleMaterial({ color: "red" })));
    stage.add(new THREE.AmbientLight(0xffffff, 2 * Math.PI));
    const composer = compose(stage);
    const ownLight = 85 * (Math.sqrt(1 / 3) + 0.2);
    for (const lights of [false, true, false]) {
      material.lights = lights;
      expectPixel((await stage.shoot()).at(), lights ? 85 : ownLight);
      expectPixel((await stage.shoot(composer)).at(), lights ? 85 : ownLight);
    }
  });

  test("refuses a bad option and keeps the old value", () => {
    const material = new GreyscaleMaterial({ lightPower: 2, intensity: 7, formula: undefined });
    expect(material).toMatchObject({
      lightPower: 2,
      intensity: 1,
      formula: "average",
      lights: false,
      map: null,
    });
    expect(() => material.setValues({ intensity: 0, lightPower: Number.NaN })).toThrow(/lightPower.*NaN/);
    expect(() => material.setValues({ formula: "adaptive" })).toThrow(/fitFormula/);
    expect(() => material.setValues({ map: "wood.png" })).toThrow(/map must be a Texture, or null.*wood/);
    expect(() => material.setValues({ lightDirection: [1, 2] })).toThrow(/lightDirection.*\[1, 2\]/);
    expect(material).toMatchObject({ lightPower: 2, intensity: 1, formula: "average" });
  });
});
