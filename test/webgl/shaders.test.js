// applyGreyscale on users' own shaders and hooks.
import * as THREE from "three";
import { CSM } from "three/addons/csm/CSM.js";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import CustomShaderMaterial from "three-custom-shader-material/vanilla";
import { applyGreyscale } from "three-noir";
import { Text } from "troika-three-text";
import { describe, expect, test } from "vitest";
import { expectColumns, expectFrame, expectPixel } from "../support/Frame.js";
import { basic, inColumns, red, solidTexture, wall } from "../support/props.js";
import { faded } from "../support/reference.js";
import { takeWarnings } from "../support/warnings.js";
import { createStage } from "../support/webglHosts.js";
import font from "./letterH.ttf?url";

const place = "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }";
const matrices = "uniform mat4 projectionMatrix, modelViewMatrix;";
const redValue = "vec4(1.0, 0.0, 0.0, 1.0)";

const shader = (fragmentShader, options) =>
  new THREE.ShaderMaterial({ vertexShader: place, fragmentShader, ...options });
const shader3 = (fragmentShader, options) => shader(fragmentShader, { glslVersion: THREE.GLSL3, ...options });
const raw = (fragment, glslVersion = null) =>
  new THREE.RawShaderMaterial({
    glslVersion,
    vertexShader: `${matrices} ${glslVersion ? "in" : "attribute"} vec3 position; ${place}`,
    fragmentShader: `precision mediump float;\n${fragment}`,
  });

const redShaders = {
  "a ShaderMaterial": () => shader(`void main() { gl_FragColor = ${redValue}; }`),
  "an early return": () =>
    shader(
      `void main(void) { gl_FragColor = ${redValue}; if (gl_FragCoord.x > 0.0) return; gl_FragColor.g = 1.0; }`,
    ),
  "a last line that is a comment": () =>
    shader(`void main() { gl_FragColor = ${redValue}; } // not gl_FragData`),
  "GLSL 3": () =>
    shader3(
      `// out vec4 old;\nvoid paint(out vec4 c) { c = ${redValue}; }\nout highp vec4 ink; void main() { paint(ink); }`,
    ),
  "a GLSL 3 output array": () =>
    shader3(`layout(location = 0) out vec4 inks[1]; void main() { inks[0] = ${redValue}; }`),
  "uniforms that hide built-in functions": () =>
    shader(
      `uniform float step, max, distance, length, mix; void main() { gl_FragColor = ${redValue} + step + max + distance + length + mix; }`,
    ),
  "names and macros like ours": () =>
    shader(
      `#define NOIR_HAS_REGION 7\n#define rgb bgr\nstruct NoirPixel { int a; }; uniform float noirDraw;
      vec4 noirLook() { return ${redValue} + noirDraw + tone; } void main() { gl_FragColor = noirLook(); }`,
      { defines: { tone: "0.0" } },
    ),
  "an extension": () =>
    raw(
      `#ifdef GL_EXT_frag_depth\n#extension GL_EXT_frag_depth : enable\n#endif\nvoid main() { gl_FragColor = ${redValue}; }`,
    ),
  "raw GLSL 1": () => raw(`void main() { gl_FragColor = ${redValue}; }`),
  "raw gl_FragData": () => raw(`void main() { gl_FragData[0] = ${redValue}; }`),
  "raw GLSL 3": () => raw(`out vec4 ink; void main() { ink = ${redValue}; }`, THREE.GLSL3),
  "three-custom-shader-material": () =>
    new CustomShaderMaterial({
      baseMaterial: THREE.MeshBasicMaterial,
      fragmentShader: `void main() { csm_DiffuseColor = ${redValue}; }`,
    }),
};

test.each(Object.keys(redShaders))("greys %s, shared at three intensities", async (name) => {
  const stage = createStage();
  const material = redShaders[name]();
  const meshes = inColumns([material, material, material].map(wall));
  stage.add(...meshes);
  expectColumns(await stage.shoot(), [red, red, red]);
  const stored = JSON.stringify(material);
  applyGreyscale(meshes[0]);
  applyGreyscale(meshes[2], { intensity: 0.5 });
  expectColumns(await stage.shoot(), [76, red, [166, 38, 38]]);
  expect(JSON.stringify(material)).toBe(stored);
});

test("greys the first of several outputs alone", () => {
  const { renderer, scene, camera } = createStage();
  const outputs = "layout(location = 1) out vec4 data; layout(location = 0) out vec4 ink;";
  applyGreyscale(scene.add(wall(shader3(`${outputs} void main() { ink = data = ${redValue}; }`))), {
    formula: "value",
  });
  const target = new THREE.WebGLRenderTarget(1, 1, { count: 2 });
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  const gl = renderer.getContext();
  for (const [attachment, expected] of [255, red].entries()) {
    const pixel = new Uint8Array(4);
    gl.readBuffer(gl.COLOR_ATTACHMENT0 + attachment);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    expectPixel(pixel, expected);
  }
});

test.each([
  [/defines main as a macro/, () => shader(`#define main main\nvoid main() { gl_FragColor = ${redValue}; }`)],
  [/exactly one output/, () => shader3(`#define INK out vec4\nINK ink; void main() { ink = ${redValue}; }`)],
])("a shader that cannot be patched stays in colour, with one warning: %s", async (reason, create) => {
  const stage = createStage();
  const material = Object.assign(create(), { name: "lava" });
  applyGreyscale(stage.add(wall(material)));
  await stage.shoot();
  Object.assign(material, { defines: { AGAIN: 1 }, needsUpdate: true });
  expectPixel((await stage.shoot()).at(), red);
  const warnings = takeWarnings();
  expect(warnings).toEqual([expect.stringContaining('ShaderMaterial "lava" stays in colour')]);
  expect(warnings[0]).toMatch(reason);
});

describe("the user's hooks", () => {
  const paint = (program, value) => {
    program.fragmentShader = program.fragmentShader.replace(
      "#include <dithering_fragment>",
      `gl_FragColor.rgb = vec3(${value});`,
    );
  };
  const setters = {
    onBeforeCompile(first, second) {
      first.onBeforeCompile = (program) => paint(program, "0, 1, 0");
      second.onBeforeCompile = (program) => paint(program, "0, 0, 1");
    },
    customProgramCacheKey(...materials) {
      for (const [i, value] of ["0, 1, 0", "0, 0, 1"].entries()) {
        materials[i].onBeforeCompile = (program) => paint(program, value);
        materials[i].customProgramCacheKey = () => value;
      }
    },
    "hooks that chain to the last"(...materials) {
      for (const [i, value] of ["0, 1, 0", "0, 0, 1"].entries()) {
        const { onBeforeCompile, customProgramCacheKey } = materials[i];
        materials[i].onBeforeCompile = function (program, renderer) {
          onBeforeCompile.call(this, program, renderer);
          paint(program, value);
        };
        materials[i].customProgramCacheKey = function () {
          return customProgramCacheKey.call(this) + value;
        };
      }
    },
  };

  describe.each(["before", "after", "after a frame", "before compileAsync"])("set %s", (when) => {
    test.each(Object.keys(setters))("%s: each runs, and keeps its own program", async (name) => {
      const stage = createStage();
      const materials = [basic(red), basic(red)];
      stage.add(...inColumns(materials.map(wall)));
      if (when === "before") setters[name](...materials);
      applyGreyscale(stage.scene, { intensity: 0.5 });
      if (when === "after a frame") await stage.shoot();
      if (when !== "before") setters[name](...materials);
      if (when === "before compileAsync") await stage.renderer.compileAsync(stage.scene, stage.camera);
      expectColumns(await stage.shoot(), [
        [75, 202, 75],
        [15, 15, 142],
      ]);
    });
  });
});

test("CSM's dispose, which deletes a hook, leaves the grey", async () => {
  const stage = createStage().lookFrom(0, 0, 2);
  const { material } = stage.add(wall(new THREE.MeshStandardMaterial({ color: 0, emissive: "red" })));
  const shadows = new CSM({
    camera: stage.camera,
    parent: stage.scene,
    lightIntensity: 1e-6,
    shadowMapSize: 16,
  });
  applyGreyscale(stage.scene);
  shadows.setupMaterial(material);
  expectPixel((await stage.shoot()).at(), 76);
  shadows.dispose();
  await stage.renderer.compileAsync(stage.scene, stage.camera);
  expectPixel((await stage.shoot()).at(), 76);
});

test("at the limit of varyings or of texture units an object still draws, with one warning", async () => {
  const stage = createStage();
  const { maxVaryings, maxTextures } = stage.renderer.capabilities;
  const each = (count, text) => Array.from({ length: count }, (_, i) => text(i)).join("");
  const varyings = `varying vec4 rows[${maxVaryings}];`;
  const instanced = shader(
    `${varyings} void main() { gl_FragColor = ${redValue}${each(maxVaryings, (i) => ` * rows[${i}]`)}; }`,
    {
      vertexShader: `${varyings} ${place.replace("{", `{ ${each(maxVaryings, (i) => `rows[${i}] = vec4(uv.x + ${i + 1}.0);`)}`)}`,
    },
  );
  const maps = Array.from({ length: maxTextures }, () => solidTexture(red));
  const textured = shader(
    `uniform sampler2D maps[${maxTextures}]; void main() { gl_FragColor = vec4(0.0)${each(maxTextures, (i) => ` + texture2D(maps[${i}], vec2(0.5))`)}; }`,
    { uniforms: { maps: { value: maps } } },
  );
  const meshes = inColumns([
    new THREE.InstancedMesh(new THREE.PlaneGeometry(2, 2), instanced, 1),
    wall(textured),
  ]);
  stage.add(...meshes);
  applyGreyscale(meshes[0], { region: new THREE.Sphere(undefined, 9) });
  const handle = applyGreyscale(meshes[1], {
    region: { map: maps[0], bounds: new THREE.Box3() },
    regionInvert: true,
  });
  for (let frame = 0; frame < 2; frame++) expectColumns(await stage.shoot(), [76, 76]);
  handle.dispose();
  expectColumns(await stage.shoot(), [76, red]);
  expect(takeWarnings()).toEqual([
    expect.stringMatching(/varyings.*: regions and .*, instances/),
    expect.stringMatching(/texture units.*: mask/),
  ]);
});

async function expectGreyedAfterwards(stage, object) {
  const colored = await stage.shoot();
  expect(colored.colorfulness).toBeGreaterThan(200);
  applyGreyscale(object, { intensity: 0.75 });
  expectFrame(await stage.shoot(), (_, x, y) => faded(colored.at(x, y), "rec601", 0.75), 1);
}

test("greys a Line2", async () => {
  const stage = createStage();
  const geometry = new LineGeometry().setPositions([-1, -1, 0, 1, 1, 0]);
  await expectGreyedAfterwards(
    stage,
    stage.add(new Line2(geometry, new LineMaterial({ color: "red", linewidth: 9 }))),
  );
});

test("greys troika text and its outline, and follows later edits", async () => {
  const stage = createStage({ size: [96, 96] });
  const text = Object.assign(new Text(), {
    text: "H",
    font,
    fontSize: 1.6,
    color: "red",
    anchorX: "center",
    anchorY: "middle",
  });
  Object.assign(text, { outlineWidth: 0.1, outlineColor: "blue", gpuAccelerateSDF: false });
  await new Promise((resolve) => text.sync(resolve));
  await expectGreyedAfterwards(stage, stage.add(text));
  text.color = "lime";
  applyGreyscale(text, { intensity: 1 });
  const frame = await stage.shoot();
  expect([frame.colorfulness, Math.max(...frame.greens)]).toEqual([0, 150]);
});
