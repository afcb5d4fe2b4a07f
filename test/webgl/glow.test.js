import * as THREE from "three";
import { expect, test, vi } from "vitest";
import { expectPixel } from "../support/Frame.js";
import { basic, wall } from "../support/props.js";
import { createStage, passes } from "../support/webglHosts.js";

const white = () => basic([255, 255, 255]);

test("glow looks the same at 720p and at 4K", async () => {
  const rows = [];
  for (const scale of [1, 3]) {
    const stage = createStage({ size: [1280 * scale, 720 * scale] });
    stage.add(new THREE.Mesh(new THREE.PlaneGeometry(0.1, 0.1), white()));
    const frame = await stage.shoot(passes.NoirRenderer(stage, { glow: 1, structure: 0.5 }));
    rows.push(
      Array.from(
        { length: 1280 },
        (_, x) => frame.at(scale * x + (scale >> 1), 360 * scale + (scale >> 1))[1],
      ),
    );
  }
  expect(rows[0][690]).toBeGreaterThan(50);
  expect(Math.max(...rows[0].map((level, x) => Math.abs(level - rows[1][x])))).toBeLessThanOrEqual(1);
});

test("glow does not leak between scissored views", () => {
  const stage = createStage({ size: [96, 48] });
  const { renderer } = stage;
  const mesh = stage.add(wall(white()));
  const surface = passes.NoirRenderer(stage, { glow: 1, glowSize: 4 });
  renderer.setScissorTest(true);
  for (const side of [0, 1]) {
    mesh.visible = side === 0;
    renderer.setViewport(48 * side, 0, 48, 48);
    renderer.setScissor(48 * side, 0, 48, 48);
    surface.render();
  }
  expect([stage.read().at(47, 24)[1], stage.read().at(48, 24)[1]]).toEqual([255, 0]);
});

test.each(["NoirPass last", "NoirEffect"])("%s glows around a NaN as around black", async (name) => {
  const stage = createStage();
  stage.add(wall(white())).translateX(1.2);
  const uniforms = { value: { value: 0 } };
  const fragmentShader = "uniform float value; void main() { gl_FragColor = vec4(vec3(value), 1.0); }";
  stage.add(
    new THREE.Mesh(new THREE.PlaneGeometry(0.2, 0.2), new THREE.ShaderMaterial({ uniforms, fragmentShader })),
  );
  const surface = passes[name](stage, { glow: 1, glowSize: 4, structure: 1 });
  const aroundBlack = await stage.shoot(surface);
  uniforms.value.value = Number.NaN;
  expect(aroundBlack.at()[1]).toBeGreaterThan(50);
  expect((await stage.shoot(surface)).greens).toEqual(aroundBlack.greens);
});

test("structure leaves a flat grey as it is, with no float buffers", async () => {
  const { getExtension } = WebGL2RenderingContext.prototype;
  vi.spyOn(WebGL2RenderingContext.prototype, "getExtension").mockImplementation(function (name) {
    return /color_buffer|norm16/.test(name) ? null : getExtension.call(this, name);
  });
  const stage = createStage();
  stage.add(wall(basic([64, 64, 64])));
  expectPixel((await stage.shoot(passes.NoirRenderer(stage, { structure: 1, glow: 1 }))).at(), 64);
});
