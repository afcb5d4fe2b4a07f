import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { mean } from "../support/Frame.js";
import { basic } from "../support/props.js";
import { toLinear } from "../support/reference.js";

const size = 128;
const level = 200;
const plane = (side = 40) => new THREE.PlaneGeometry(side, side);
const lightOf = (frame) => mean([...frame.greens].map(toLinear));

/** The mean difference from another frame, whose pixels `from` maps to. */
const distance = (frame, other, from = (x, y) => [x, y]) =>
  mean(
    [...frame.pixels()]
      .filter(([, x]) => x >= 16)
      .map(([pixel, x, y]) => Math.abs(pixel[1] - other.at(...from(x, y))[1])),
  );

/** How often the rows, and the columns, pass from paper to ink. */
function crossings(frame) {
  const isInk = (x, y) => frame.at(x, y)[1] < level;
  const count = (dx, dy) =>
    [...frame.pixels()].filter(([, x, y]) => x > 0 && y > 0 && isInk(x, y) && !isInk(x - dx, y - dy)).length;
  return [count(1, 0), count(0, 1)];
}

describe.each(hosts.flatMap((host) => ["lines", "dots"].map((pattern) => ({ ...host, pattern }))))(
  "$pattern on $name",
  (host) => {
    async function show(create = (material) => new THREE.Mesh(plane(), material)) {
      const stage = await host.reuseStage({ size: [size, size] });
      const mesh = stage.add(create(basic([level, level, level])));
      mesh.frustumCulled = false;
      host.applyGreyscale(mesh, { pattern: host.pattern, patternSize: 8 });
      return { stage, mesh, first: await stage.shoot() };
    }

    test("marks move and turn with the surface", async () => {
      const { stage, mesh, first } = await show();
      mesh.position.x = (2 * 13) / size;
      const moved = await stage.shoot();
      expect(distance(moved, first, (x, y) => [x - 13, y])).toBeLessThan(1);
      expect(distance(moved, first)).toBeGreaterThan(10);
      mesh.position.x = 0;
      mesh.rotation.z = Math.PI / 2;
      expect(distance(await stage.shoot(), first, (x, y) => [y, size - 1 - x])).toBeLessThan(1);
    });

    test("patternAngle turns the marks as turning the object about Z does", async () => {
      const { stage, mesh } = await show();
      mesh.rotation.z = Math.PI / 6;
      const turned = await stage.shoot();
      mesh.rotation.z = 0;
      host.applyGreyscale(mesh, { patternAngle: 30 });
      expect(distance(await stage.shoot(), turned)).toBeLessThan(1);
    });

    test("in a one-bit walk through a room, under 5% of the pixels flip from frame to frame", async () => {
      const { stage, mesh } = await show(
        (material) =>
          new THREE.Mesh(new THREE.BoxGeometry(6, 3, 10), Object.assign(material, { side: THREE.BackSide })),
      );
      host.applyGreyscale(mesh, { patternAntialias: false });
      const walk = async (z) => {
        stage.lookFrom(0.5, 0, z).camera.rotation.set(-0.1, 0.3, 0);
        return [await stage.shoot(), stage.camera];
      };
      const [[before, earlier], [after, later]] = [await walk(3), await walk(2.95)];
      const [raycaster, room] = [new THREE.Raycaster(), new THREE.Box3().setFromObject(mesh)];
      const flips = [...after.pixels()].map(([[, green], x, y]) => {
        raycaster.setFromCamera(
          new THREE.Vector2(x + 0.5, y + 0.5).multiplyScalar(2 / size).subScalar(1),
          later,
        );
        const from = raycaster.ray
          .intersectBox(room, new THREE.Vector3())
          .project(earlier)
          .addScalar(1)
          .multiplyScalar(size / 2)
          .subScalar(0.5);
        // The point lay between four pixels of the earlier frame.
        const around = [0, 1, 2, 3].map(
          (i) => before.at(Math.floor(from.x) + (i % 2), Math.floor(from.y) + (i >> 1))[1],
        );
        return Number(!around.includes(green));
      });
      expect(new Set(after.greens)).toEqual(new Set([0, 255]));
      expect(mean(flips)).toBeLessThan(0.05);
    });

    test.runIf(host.pattern === "dots")("dots on a floor are never longer than three spacings", async () => {
      const { stage, mesh } = await show(
        (material) => new THREE.Mesh(plane(400).rotateX(-Math.PI / 2), material),
      );
      mesh.material.color.setScalar(0.75);
      // The spacing is 6 pixels for each 720 of the frame, times the patternSize of 8.
      const spacing = (6 * 8 * size) / 720;
      for (const x of [0, 2, 5]) {
        const frame = await stage.lookFrom(x, 0.5, 5).shoot();
        const rows = Array.from({ length: 76 }, (_, y) =>
          [...frame.greens.slice(size * y, size * (y + 1))]
            .map((green) => (green < 128 ? "#" : " "))
            .join(""),
        );
        expect(
          Math.max(
            ...rows
              .join(" ")
              .split(" ")
              .map((run) => run.length),
          ),
        ).toBeLessThanOrEqual(3 * spacing);
      }
    });

    test("marks follow a bone", async () => {
      const bone = new THREE.Bone();
      const { stage, first } = await show((material) => {
        const geometry = plane().setAttribute("skinIndex", new THREE.Uint16BufferAttribute(16, 4));
        geometry.setAttribute(
          "skinWeight",
          new THREE.Float32BufferAttribute(new Float32Array(16).fill(0.25), 4),
        );
        const mesh = new THREE.SkinnedMesh(geometry, material).add(bone);
        mesh.bind(new THREE.Skeleton([bone]));
        return mesh;
      });
      bone.position.x = (2 * 13) / size;
      expect(distance(await stage.shoot(), first, (x, y) => [x - 13, y])).toBeLessThan(1);
    });

    test("through an octave of zoom they keep their tone and about their size, and never pop", async () => {
      const { stage, mesh, first } = await show();
      const counts = [];
      let last = first;
      for (let step = 1; step <= 24; step++) {
        mesh.scale.setScalar(2 ** (step / 24));
        const frame = await stage.shoot();
        const shrunk = (x, y) => [x, y].map((each) => Math.round((each - 63.5) * 2 ** (-1 / 24) + 63.5));
        const toLight = ([, green]) => toLinear(green);
        // The marks are where they were: the frames differ far less than two unrelated ones.
        const change = mean(
          [...frame.pixels()].map(([pixel, x, y]) =>
            Math.abs(toLight(pixel) - toLight(last.at(...shrunk(x, y)))),
          ),
        );
        expect(change, `step ${step}`).toBeLessThan(0.13);
        expect(Math.abs(lightOf(frame) - toLinear(level)), `step ${step}`).toBeLessThan(0.02);
        counts.push(crossings(frame)[1]);
        last = frame;
      }
      expect(Math.max(...counts) / Math.min(...counts)).toBeLessThan(2.2);
    });

    test.each(
      Object.entries({
        "far from the origin": (material) =>
          new THREE.Mesh(plane(4).translate(65536, 0, 0), material).translateX(-65536),
        "under uneven scale": (material) => {
          const mesh = new THREE.Mesh(plane(), material);
          mesh.scale.set(9, 0.5, 1);
          return mesh;
        },
        "on an instance under uneven scale": (material) => {
          const mesh = new THREE.InstancedMesh(plane(), material, 1);
          mesh.setMatrixAt(0, new THREE.Matrix4().makeScale(9, 0.5, 1));
          return mesh;
        },
      }),
    )("tone and size hold %s", async (_, create) => {
      const { first } = await show(create);
      const [across, up] = crossings(first);
      expect(Math.abs(lightOf(first) - toLinear(level))).toBeLessThan(0.02);
      expect(size ** 2 / Math.max(across, up)).toBeGreaterThan(4);
      expect(size ** 2 / Math.max(across, up)).toBeLessThan(16);
      if (host.pattern === "dots") expect(across / up).toBeCloseTo(1, 0);
    });

    test("at a grazing angle each band of a floor keeps the tone", async () => {
      const { stage } = await show((material) => new THREE.Mesh(plane(400).rotateX(-Math.PI / 2), material));
      // A band holds so few marks that it matters where they fall. So the camera moves along the floor.
      const frames = [];
      stage.lookFrom(0, 0.5, 5);
      for (let step = 0; step < 12; step++) {
        stage.camera.position.set(0.71 * step, 0.5, 5 + 1.37 * step);
        frames.push(await stage.shoot());
      }
      for (let row = 0; row < 72; row += 24) {
        const band = frames.flatMap(({ greens }) => [...greens.slice(size * row, size * (row + 24))]);
        expect(Math.abs(mean(band.map(toLinear)) - toLinear(level))).toBeLessThan(0.02);
      }
    });
  },
);
