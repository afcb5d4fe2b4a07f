// Scenes on which outlines have gone wrong. Unless a test says otherwise, they are white on white.
import * as THREE from "three";
import { describe, expect, test, vi } from "vitest";
import { hosts } from "#hosts";
import { expectFrame, expectPixel } from "../../support/Frame.js";
import { cube, inkOfRow, lineWidths, square, sum, white, whiteStage } from "../../support/lines.js";
import { basic, solidTexture, textureOf, threeVersion } from "../../support/props.js";

const { isNodeHost } = hosts[0];
const nodes = isNodeHost && (await import("three/webgpu"));
/** Lines of two pixels, on a stage of 96. */
const lines = { outline: 1, outlineSize: 7.5, lift: 1 };

function clearVertices() {
  const mesh = square(basic(white, { transparent: true, vertexColors: true }));
  mesh.geometry.setAttribute("color", new THREE.Float32BufferAttribute(new Float32Array(16), 4));
  return mesh;
}

const clearShader = () =>
  isNodeHost
    ? Object.assign(new nodes.NodeMaterial(), { transparent: true, fragmentNode: nodes.TSL.vec4(0.3) })
    : new THREE.ShaderMaterial({
        transparent: true,
        fragmentShader: "void main() { gl_FragColor = vec4(0.3); }",
      });

describe.each(hosts)("$name", ({ reuseStage, createStage, passes: { NoirRenderer } }) => {
  const widthsOn = async (stage, look = lines) => lineWidths(await stage.shoot(NoirRenderer(stage, look)));

  test.each([
    { transparent: true },
    { transparent: true, side: THREE.DoubleSide },
    { transparent: true, blending: THREE.AdditiveBlending },
    { alphaHash: true, opacity: 0.6 },
  ])("a material with %o has its lines", async (options) => {
    const stage = await whiteStage(reuseStage);
    stage.add(cube(basic(white, options)));
    expect(await widthsOn(stage)).toEqual([2, 2, 2]);
  });

  test.each([
    [
      "a clear texture",
      () => square(basic(white, { transparent: true, map: solidTexture([255, 255, 255, 0]) })),
    ],
    ["clear vertex colours", clearVertices],
    ["a faint alphaHash", () => square(basic(white, { alphaHash: true, opacity: 0.1 }))],
    ["a shader's own alpha", () => square(clearShader())],
    ["no depth test", () => square(basic(white, { depthTest: false }))],
  ])("a sheet with %s has no lines and hides none", async (_, create) => {
    const stage = await whiteStage(reuseStage);
    stage.add(cube());
    const surface = NoirRenderer(stage, lines);
    const alone = await stage.shoot(surface);
    stage.add(create()).position.set(0.3, 0.2, 2);
    expectFrame(await stage.shoot(surface), alone, 0);
  });

  test("a transparent sheet is outlined where its alpha reaches a half", async () => {
    const stage = await whiteStage(reuseStage);
    stage.add(
      square(
        basic(white, { transparent: true, map: textureOf(2, 1, (x) => [255, 255, 255, x ? 140 : 115]) }),
      ),
    );
    expectFrame(
      await stage.shoot(NoirRenderer(stage, lines)),
      (_, x, y) => y === 48 && [[47, 48, 71, 72].includes(x) ? 0 : 255],
      0,
    );
  });

  test.each([
    [1, 5],
    [0.01, 5],
    [1, 1000],
  ])(
    "a box of size %f, %f from an orthographic camera with a deep range, has its crease",
    async (size, distance) => {
      const stage = await whiteStage(reuseStage, { size: [1080, 32], antialias: true });
      stage.camera = new THREE.OrthographicCamera(-size, size, size, -size).translateZ(distance);
      stage.camera.setViewOffset(1080, 1080, 0, 500, 1080, 32);
      stage.add(cube()).scale.setScalar(size);
      expect(await widthsOn(stage, { outline: 1 })).toEqual([3, 3, 3]);
    },
  );

  test("a distant box has its crease, whatever else the scene holds", async () => {
    const stage = (await whiteStage(reuseStage)).lookFrom(0, 0, 50);
    Object.assign(stage.camera, { fov: 2.3, far: 1000 }).updateProjectionMatrix();
    const floor = Object.assign(square().translateY(-9), { frustumCulled: false });
    floor.geometry.computeBoundingSphere();
    // WebGPURenderer reads the array again after the upload.
    if (!isNodeHost)
      floor.geometry.attributes.position.onUpload(() =>
        Object.assign(floor.geometry.attributes.position, { array: null }),
      );
    stage.add(cube(), floor);
    for (let frame = 0; frame < 2; frame++) expect(await widthsOn(stage)).toEqual([2, 2, 2]);
  });

  test.each([1, 2000])("the lines follow one of %i instances as it comes near", async (count) => {
    const stage = (await whiteStage(createStage)).lookFrom(0, 0, 3);
    const mesh = stage.add(new THREE.InstancedMesh(new THREE.PlaneGeometry(), basic(white), count));
    Object.assign(mesh, { count: 1 });
    const surface = NoirRenderer(stage, lines);
    for (const z of [-17, 0]) {
      mesh.setMatrixAt(0, new THREE.Matrix4().makeTranslation(0, 0, z));
      mesh.instanceMatrix.needsUpdate = true;
      const left = Math.round(48 - 24 / (3 - z) / Math.tan(Math.PI / 9));
      expect((await stage.shoot(surface)).at(left, 48)[1]).toBe(0);
    }
  });

  test("a ball in a slanted panel has a closed circle, with polygon offsets on both", async () => {
    const stage = (await whiteStage(reuseStage)).lookFrom(0, 0, 4);
    const offset = (factor) =>
      basic(white, { polygonOffset: true, polygonOffsetFactor: factor, polygonOffsetUnits: factor });
    stage.add(
      new THREE.Mesh(new THREE.PlaneGeometry(20, 20).rotateY(0.8), offset(2)),
      new THREE.Mesh(new THREE.SphereGeometry(0.3), offset(1)),
    );
    const frame = await stage.shoot(NoirRenderer(stage, lines));
    for (let y = 42; y < 54; y++) expect(lineWidths(frame, y)).toHaveLength(2);
  });

  test("fog leaves the lines of a material that ignores it", async () => {
    const stage = await whiteStage(reuseStage);
    stage.scene.fog = new THREE.Fog("white", 1, 2);
    stage.add(square(basic(white, { fog: false })).translateX(-0.7), square().translateX(0.7));
    expectFrame(
      await stage.shoot(NoirRenderer(stage, lines)),
      (_, x, y) => y === 48 && [[38, 37].includes(x) ? 0 : 255],
      0,
    );
  });

  test.runIf(isNodeHost)("a fog node fades the lines", async () => {
    const stage = await whiteStage(createStage);
    const { fog, color, uniform } = nodes.TSL;
    const thickness = uniform(1);
    stage.scene.fogNode = fog(color("white"), thickness);
    stage.add(square());
    const surface = NoirRenderer(stage, lines);
    for (thickness.value of [1, 0.5, 0])
      expectPixel((await stage.shoot(surface)).at(24, 48), 255 * thickness.value, 2);
  });

  test("a canvas as wide as the GPU's largest texture has its lines", async () => {
    const stage = await whiteStage(createStage);
    const { renderer } = stage;
    const gl = renderer.backend?.device ? undefined : renderer.getContext();
    const width =
      gl?.getParameter(gl.MAX_TEXTURE_SIZE) ?? renderer.backend.device.limits.maxTextureDimension2D;
    renderer.setSize(Math.min(width, gl?.getParameter(gl.MAX_VIEWPORT_DIMS)[0] ?? width), 24, false);
    stage.add(square());
    const frame = await stage.shoot(NoirRenderer(stage, { outline: 1 }));
    expect(lineWidths(frame, 12)).toEqual([1, 1]);
    // The square's lower edge runs on across the middle, where two renders meet.
    expect(sum([5, 6].flatMap((y) => inkOfRow(frame, y))) / (frame.width / 2)).toBeCloseTo(1, 2);
  });

  test("a frame of 2160 pixels finds its lines at half the resolution, and they keep their exact width", async () => {
    const stage = await whiteStage(createStage, { size: [2160, 2160] });
    stage.add(cube());
    const setRenderTarget = vi.spyOn(stage.renderer, "setRenderTarget");
    const frame = await stage.shoot(NoirRenderer(stage, { outline: 1 }));
    expect(lineWidths(frame)).toEqual([6, 6, 6]);
    expect(new Set(inkOfRow(frame, 1080))).toEqual(new Set([0, 1]));
    const targets = [...new Set(setRenderTarget.mock.calls.flatMap(([target]) => target ?? []))];
    expect(targets.filter(({ width }) => width < 1200).length).toBeGreaterThanOrEqual(5);
  });
});

// Reversed depth comes last: it changes a camera that three shares among all its WebGPURenderers.
describe.each(hosts)("$name", ({ createStage, passes: { NoirRenderer } }) => {
  test.each([false, true])(
    "a stencil mask cuts the lines, with reversed depth %s",
    async (reversedDepthBuffer) => {
      const stage = await whiteStage(createStage, { stencil: true, reversedDepthBuffer });
      const stencil = { stencilWrite: true, stencilRef: 1 };
      const mask = square(
        basic(white, {
          ...stencil,
          colorWrite: false,
          depthWrite: false,
          stencilZPass: THREE.ReplaceStencilOp,
        }),
      );
      stage.add(
        Object.assign(mask.translateX(0.5), { renderOrder: -1 }),
        square(basic(white, { ...stencil, stencilFunc: THREE.EqualStencilFunc })),
      );
      // On WebGPU with three 0.186 the G-buffer has no stencil, and the whole square is outlined.
      const left = threeVersion === 186 && stage.renderer.backend?.isWebGPUBackend ? 23 : 47;
      expectFrame(
        await stage.shoot(NoirRenderer(stage, lines)),
        (_, x, y) => y === 48 && [[left, left + 1, 71, 72].includes(x) ? 0 : 255],
        0,
      );
    },
  );
});
