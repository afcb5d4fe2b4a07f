// A ghost is compared with plain three: one transparent surface, made by hand.
import * as THREE from "three";
import { withoutGreyscale } from "three-noir";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { countCompiles } from "../support/compiles.js";
import { expectColumns, expectFrame, expectPixel } from "../support/Frame.js";
import { cube, lineWidths, square, white, whiteStage } from "../support/lines.js";
import { mounts } from "../support/mounts.js";
import {
  basic,
  batchedColumns,
  bentBar,
  inColumns,
  instancedColumns,
  leafTexture,
  red,
  twoEyes,
  wall,
} from "../support/props.js";

const green = [0, 200, 0];
const blue = [0, 0, 255];
/** A handle that changes only the opacity. */
const inColor = (opacity, more) => ({ saturation: 1, opacity, ...more });
const wallAt = (z, color, options) => wall(basic(color, options)).translateZ(z);
const clearWall = (z, color, opacity) => wallAt(z, color, { transparent: true, opacity });
const leftHalf = new THREE.Plane(new THREE.Vector3(1, 0, 0), 0);

/** Returns the frame of some objects, with the stage's own put aside. */
async function frameWith(stage, ...objects) {
  const { scene } = stage;
  stage.scene = Object.assign(new THREE.Scene().add(...objects), { background: scene.background });
  const frame = await stage.shoot();
  stage.scene = scene;
  return frame;
}

describe.each(hosts)("$name", ({ createStage, reuseStage, applyGreyscale, passes, isNodeHost }) => {
  test.each([{}, { antialias: true }, { alpha: true }, { logarithmicDepthBuffer: true }])(
    "a dense model equals its nearest surface made transparent, from the first frame, with %o",
    async (parameters) => {
      const stage = (await createStage(parameters)).lookFrom(1.3, 1.5, 4);
      const shell = (options) => new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), basic(red, options));
      const solid = () => new THREE.Mesh(new THREE.BoxGeometry(0.5, 0.5, 3), basic(blue));
      const inner = [0.9, 0.6, 0.3].map(
        (size) =>
          new THREE.Mesh(new THREE.OctahedronGeometry(size), basic(green, { side: THREE.DoubleSide })),
      );
      const model = stage.add(new THREE.Group().add(inner[0], shell(), inner[1], inner[2]), solid());
      applyGreyscale(model, inColor(0.25));
      const frame = await stage.shoot();
      expectFrame(frame, await frameWith(stage, shell({ transparent: true, opacity: 0.25 }), solid()), 1);
    },
  );

  test("faces in one plane are blended once, and other meshes with the material stay solid", async () => {
    const stage = await reuseStage();
    const material = basic(red);
    const before = JSON.stringify(material);
    const model = stage.add(
      new THREE.Group().add(wall(material), wall(material), wallAt(0, red)),
      wall(material).translateX(1).translateZ(-1),
    );
    applyGreyscale(model, inColor(0.25));
    const frame = await stage.shoot();
    expectColumns(frame, [(await frameWith(stage, clearWall(0, red, 0.25))).at(), red]);
    expect(JSON.stringify(material)).toBe(before);
  });

  test("opacity follows the intensity, a region and its feather, and a material's handle", async () => {
    const stage = await reuseStage();
    stage.scene.background = new THREE.Color("blue");
    const mesh = stage.add(wallAt(0, red));
    const at = async (opacity) => (await frameWith(stage, clearWall(0, red, opacity))).at();
    const handle = applyGreyscale(mesh, inColor(0.2, { intensity: 0.5 }));
    expectPixel((await stage.shoot()).at(), await at(0.6));
    handle.setValues({ intensity: 1, opacity: 0, region: leftHalf });
    expectColumns(await stage.shoot(), [blue, red]);
    handle.setValues({ region: new THREE.Plane(leftHalf.normal, -1 / 48), regionFeather: 1 });
    expectPixel((await stage.shoot()).at(24), await at(0.5));
    handle.dispose();
    applyGreyscale(mesh.material, inColor(0.3));
    expectPixel((await stage.shoot()).at(), await at(0.3));
  });

  test("a window shows the solid rest of the same mesh", async () => {
    const stage = await reuseStage();
    const geometry = new THREE.BoxGeometry(2, 2, 2);
    const mesh = stage.add(
      new THREE.Mesh(
        geometry,
        [0, 0, 0, 0, red, green].map((color) => basic(color || blue, { side: THREE.DoubleSide })),
      ),
    );
    applyGreyscale(mesh, inColor(0, { region: new THREE.Sphere(new THREE.Vector3(0, 0, 1), 0.3) }));
    expectColumns(await stage.shoot(), [red, green, red]);
  });

  test.each([instancedColumns, batchedColumns])(
    "solid instances show through the ghosts of the same mesh",
    async (create) => {
      const stage = await reuseStage();
      const mesh = stage.add(create(basic(white)));
      for (const [i, color] of ["red", "lime", "blue"].entries()) mesh.setColorAt(i, new THREE.Color(color));
      mesh.setMatrixAt(2, new THREE.Matrix4().makeTranslation(0, 0, -3));
      applyGreyscale(mesh, inColor(0.5)).setIntensityAt(2, 0);
      const lone = (await frameWith(stage, clearWall(0, red, 0.5))).at();
      const over = (await frameWith(stage, clearWall(0, [0, 255, 0], 0.5), wallAt(-1, blue))).at();
      expectColumns(await stage.shoot(), [lone, over, 0]);
    },
  );

  test("a part inside a ghost shows at every opacity, and a more opaque neighbour behind it does too", async () => {
    const stage = await reuseStage();
    const [part, neighbor] = [wallAt(-1, green), wallAt(-2, blue)];
    applyGreyscale(stage.add(new THREE.Group().add(wallAt(0, red), part), neighbor), inColor(0.3));
    applyGreyscale(neighbor, inColor(1, { intensity: 1 }));
    for (const opacity of [0, 0.1, 0.3, 0.99, 1]) {
      applyGreyscale(part, inColor(opacity));
      expectFrame(
        await stage.shoot(),
        await frameWith(stage, clearWall(0, red, 0.3), clearWall(-1, green, opacity), wallAt(-2, blue)),
        1,
        `${opacity}`,
      );
    }
    part.visible = false;
    applyGreyscale(neighbor, { opacity: 0.6 });
    expectFrame(
      await stage.shoot(),
      await frameWith(stage, clearWall(0, red, 0.3), clearWall(-2, blue, 0.6)),
      1,
    );
  });

  test("transparent things show behind a ghost, and the ghost behind them", async () => {
    const stage = await reuseStage();
    const others = () => [clearWall(-1, blue, 0.5), clearWall(0.5, green, 0.5)];
    applyGreyscale(stage.add(wallAt(0, red), ...others()), inColor(0.4));
    expectFrame(await stage.shoot(), await frameWith(stage, clearWall(0, red, 0.4), ...others()), 1);
  });

  const segment = () =>
    new THREE.BufferGeometry().setFromPoints([-1, 1].map((x) => new THREE.Vector3(x, 0.01, 0)));
  test.each([
    ["a transparent material", 0.6, (options) => wall(basic(red, { transparent: true, ...options }))],
    [
      "premultiplied alpha",
      0.6,
      (options) => wall(basic(red, { transparent: true, premultipliedAlpha: true, ...options })),
    ],
    ["additive light", 1, (options) => wall(basic(red, { blending: THREE.AdditiveBlending, ...options }))],
    ["a sprite", 1, (options) => new THREE.Sprite(new THREE.SpriteMaterial({ color: "red", ...options }))],
    [
      "a line",
      1,
      (options) => new THREE.Line(segment(), new THREE.LineBasicMaterial({ color: "red", ...options })),
    ],
    [
      "a cut-out",
      1,
      (options) => wall(new THREE.MeshBasicMaterial({ map: leafTexture(), alphaTest: 0.1, ...options })),
    ],
    ["a skinned mesh", 1, (options) => bentBar(basic(red, options))],
    [
      "glass",
      1,
      (options) =>
        wall(new THREE.MeshPhysicalMaterial({ transmission: 0.5, color: "red", ...options })).add(
          new THREE.AmbientLight(),
        ),
    ],
  ])("%s has its alpha multiplied", async (_, opacity, create) => {
    const stage = await reuseStage();
    stage.scene.background = new THREE.Color(0x204080);
    applyGreyscale(stage.add(create({ opacity })), inColor(0.5));
    expectFrame(
      await stage.shoot(),
      await frameWith(stage, create({ opacity: opacity / 2, transparent: true })),
      2,
    );
  });

  test("a user's shader, whose alpha means nothing, is a ghost, and so is a pattern", async () => {
    const stage = await reuseStage();
    const nodes = isNodeHost && (await import("three/webgpu"));
    const material = nodes
      ? Object.assign(new nodes.NodeMaterial(), { fragmentNode: nodes.TSL.vec4(1, 0, 0, 0.3) })
      : new THREE.ShaderMaterial({ fragmentShader: "void main() { gl_FragColor = vec4(1, 0, 0, 0.3); }" });
    const model = stage.add(new THREE.Group().add(wall(material).translateZ(-1), wall(material)));
    const handle = applyGreyscale(model, inColor(0.5));
    const [half] = (await frameWith(stage, clearWall(0, red, 0.5))).at();
    expectPixel((await stage.shoot()).at(), [half, 0, 0]);
    handle.setValues({ saturation: 0, pattern: "bayer" });
    const levels = [...new Set((await stage.shoot()).greens)].sort((a, b) => a - b);
    expectPixel(levels, [0, half]);
  });

  test("a scene's ghost keeps its background and its shadows, has clay, and is solid to picking", async () => {
    const stage = await createStage();
    stage.renderer.shadowMap.enabled = true;
    stage.scene.background = new THREE.Color("blue");
    const sun = Object.assign(new THREE.DirectionalLight("white", 3), { castShadow: true });
    sun.position.set(1, 0, 1);
    const caster = Object.assign(
      square(new THREE.MeshLambertMaterial({ color: "red", shadowSide: THREE.DoubleSide })),
      { castShadow: true },
    );
    const floor = Object.assign(wall(new THREE.MeshLambertMaterial()).translateZ(-0.5), {
      receiveShadow: true,
    });
    floor.scale.y = 0.8;
    stage.add(caster, floor, sun);
    const solid = await stage.shoot();
    applyGreyscale(stage.scene, inColor(0.5, { clay: 1 }));
    applyGreyscale(floor, { intensity: 0 });
    const frame = await stage.shoot();
    for (const [x, y] of [
      [6, 24],
      [44, 24],
      [24, 1],
    ])
      expectPixel(frame.at(x, y), solid.at(x, y));
    expectPixel(frame.at(16), frame.at(16)[0]);
    expect(frame.at(16)[0]).toBeGreaterThan(60);
    expectFrame(
      await stage.shoot({
        render: () => withoutGreyscale(() => stage.renderer.render(stage.scene, stage.camera)),
      }),
      solid,
      0,
    );
  });

  test("hooks run twice for a ghost and once otherwise, and an error leaves the material as it was", async () => {
    const stage = await createStage();
    let draws = 0;
    const mesh = stage.add(Object.assign(wallAt(0, red), { onBeforeRender: () => draws++ }));
    const handle = applyGreyscale(mesh);
    for (const [options, expected] of [
      [{}, 1],
      [{ opacity: 0.5 }, 2],
      [{ intensity: 0 }, 1],
      [{ intensity: 1, opacity: 1 }, 1],
      [{ opacity: 0 }, 0],
      [{ region: leftHalf }, 3],
    ]) {
      handle.setValues(options);
      await stage.shoot();
      draws = 0;
      await stage.shoot();
      expect(draws, JSON.stringify(options)).toBe(expected);
    }
    const before = JSON.stringify(mesh.material);
    mesh.onBeforeRender = () => ++draws > 4 && JSON.parse("{");
    await expect(stage.shoot()).rejects.toThrow(SyntaxError);
    expect(JSON.stringify(mesh.material)).toBe(before);
  });

  test.skipIf(isNodeHost)(
    "meshes of one material each get their own side, when mirrored or changed by a hook",
    async () => {
      const stage = await reuseStage();
      const meshes = inColumns(Array.from({ length: 4 }).fill(basic(red)).map(wall));
      meshes[1].scale.x *= -1;
      meshes[2].onBeforeRender = () => meshes[2].material.setValues({ side: THREE.BackSide });
      meshes[2].onAfterRender = () => meshes[2].material.setValues({ side: THREE.FrontSide });
      applyGreyscale(stage.add(new THREE.Group().add(...meshes)), inColor(0.2));
      expectColumns(await stage.shoot(), [[51, 0, 0], [51, 0, 0], 0, [51, 0, 0]]);
    },
  );

  test("after prepare, a fade to a ghost and back compiles nothing", async () => {
    const stage = await createStage();
    const handle = applyGreyscale(stage.add(wallAt(0, red))).prepare({ opacity: 0.5 });
    expectPixel((await stage.shoot()).at(), 76);
    const compiles = countCompiles();
    for (handle.opacity of [0.9, 0.5, 0, 1]) await stage.shoot();
    expect(compiles()).toBe(0);
  });

  test("a clone, each eye of an ArrayCamera, a still, keepObjects and a bundle all show the ghost", async () => {
    const stage = await createStage();
    const expected = (await frameWith(stage, clearWall(0, [76, 76, 76], 0.5))).at();
    const original = wallAt(0, red);
    applyGreyscale(original, { opacity: 0.5 });
    const holder = isNodeHost ? new (await import("three/webgpu")).BundleGroup() : new THREE.Group();
    const clone = stage.add(holder.add(original.clone())).children[0];
    for (let frame = 0; frame < 3; frame++) expectPixel((await stage.shoot()).at(), expected);
    const surface = passes.NoirRenderer(stage, { keepObjects: [clone] });
    expectPixel((await stage.shoot(surface)).at(), expected);
    const still = await surface.pass.renderStill(stage.scene, stage.camera, { width: 8, height: 8 });
    expectPixel(still.getContext("2d").getImageData(4, 4, 1, 1).data, expected);
    stage.camera = twoEyes(48, 48);
    expectColumns(await stage.shoot(), [expected, expected]);
  });

  test("a window has the lines of its rim and of what it shows, and its own faintly", async () => {
    const stage = await whiteStage(reuseStage);
    applyGreyscale(stage.add(cube()), { opacity: 0, region: new THREE.Plane(leftHalf.normal, -0.25) });
    const frame = await stage.shoot(passes.NoirRenderer(stage, { outline: 1, outlineSize: 7.5 }));
    expectPixel(
      [14, 48, 60, 82].map((x) => frame.at(x)[1]),
      [153, 153, 0, 0],
    );
  });
});

test.each(mounts)("on $name, a faint ghost has faint lines and hides none", async ({ host, mount }) => {
  const stage = await whiteStage(host.reuseStage);
  const screen = square().translateX(0.75).translateZ(2);
  const handle = host.applyGreyscale(
    stage.add(new THREE.Group().add(cube(), square().translateZ(-0.1).rotateZ(0.1)), screen),
    { opacity: 0.25 },
  );
  stage.scene.children[0].children[1].scale.setScalar(0.5);
  const part = stage.add(square().translateZ(-2));
  part.scale.setScalar(0.25);
  const surface = mount(stage, { outline: 1, outlineSize: 7.5 });
  // The ghost's silhouette, the part's, the ghost's crease, the screen's, and the ghost's other silhouette behind the screen.
  const levels = async () => {
    const frame = await stage.shoot(surface);
    return [14, 36, 42, 48, 60, 82].map((x) => frame.at(x)[1]);
  };
  expect(await levels()).toEqual([153, 255, 0, 153, 0, 255]);
  handle.opacity = 0.6;
  expect(await levels()).toEqual([0, 255, 255, 0, 0, 255]);
  handle.opacity = 0;
  expect(lineWidths(await stage.shoot(surface))).toHaveLength(5);
});
