import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectColumns, expectPixel } from "../../support/Frame.js";
import { basic, colorOf, inColumns, red, wall } from "../../support/props.js";

// In older versions of three, this import would load a second copy of the core.
const tsl = hosts[0].isNodeHost && (await import("three/webgpu")).TSL;

describe.each(hosts)("$name", ({ createStage, applyGreyscale, isNodeHost }) => {
  test("a clear by hand, with autoClear off, is grey from the first frame", async () => {
    const stage = await createStage();
    const { renderer } = stage;
    renderer.autoClear = false;
    renderer.setClearColor("red");
    applyGreyscale(stage.scene);
    const render = () => {
      renderer.clear();
      renderer.render(stage.scene, stage.camera);
    };
    for (let frame = 0; frame < 2; frame++) expectPixel((await stage.shoot({ render })).at(), 76);
    expect(renderer.getClearColor(new THREE.Color()).getHex()).toBe(0xff0000);
  });

  test("after one clear, each scissored view takes its own scene's grey", async () => {
    const stage = await createStage();
    const { renderer } = stage;
    const scenes = [stage.scene, new THREE.Scene(), stage.scene];
    stage.add(wall(basic(red))).scale.setScalar(0.01);
    renderer.autoClear = false;
    renderer.setClearColor(colorOf([32, 96, 192]));
    applyGreyscale(stage.scene);
    const render = () => {
      renderer.setScissorTest(false);
      renderer.clear();
      renderer.setScissorTest(true);
      for (const [i, scene] of scenes.entries()) {
        renderer.setViewport(16 * i, 0, 16, 48);
        renderer.setScissor(16 * i, 0, 16, 48);
        renderer.render(scene, stage.camera);
      }
    };
    await stage.shoot({ render });
    expectColumns(await stage.shoot({ render }), [88, [32, 96, 192], 88]);
  });

  test("a look keeps what was drawn before a clearDepth, as for a held weapon", async () => {
    const stage = await createStage();
    stage.scene.background = new THREE.Color("red");
    const [, weapon] = inColumns([0, 1].map(() => stage.add(wall(basic([255, 255, 255])))));
    weapon.translateY(1.5).renderOrder = 1;
    // WebGPURenderer cannot clear in the middle of a render.
    if (!isNodeHost) weapon.onBeforeRender = (renderer) => renderer.clearDepth();
    applyGreyscale(stage.scene, { lift: 0.2 });
    expectColumns(await stage.shoot(), [255, 112]);
  });

  test("a background that a render hook sets is kept", async () => {
    const stage = await createStage();
    const background = new THREE.Color("red");
    stage.scene.background = background;
    const mesh = stage.add(wall(basic(red))).translateX(1.5);
    mesh.onBeforeRender = () => stage.scene.background.set("blue");
    applyGreyscale(stage.scene);
    await stage.shoot();
    expect([stage.scene.background, background.getHex()]).toEqual([background, 0x0000ff]);
    expectPixel((await stage.shoot()).at(4, 4), 29);
  });
});

describe.each(hosts)("under a look on $name", ({ createStage, applyGreyscale, isNodeHost }) => {
  const white = () => wall(basic([255, 255, 255]));
  const edits = {
    nothing: () => {},
    "no depth write": ({ material }) => material.setValues({ depthWrite: false }),
    "no depth test": ({ material }) => material.setValues({ depthTest: false }),
    "the far plane": (mesh) => mesh.translateZ(-5 + 1e-7),
    "a shader at the far plane": (mesh) => {
      if (isNodeHost) mesh.material.depthNode = tsl.float(1);
      mesh.material.onBeforeCompile = (shader) => {
        shader.vertexShader = shader.vertexShader.replace(
          "#include <fog_vertex>",
          "gl_Position.z = gl_Position.w;",
        );
      };
    },
  };

  test.each([
    {},
    { depth: false },
    { antialias: true },
    { logarithmicDepthBuffer: true },
    { reversedDepthBuffer: true },
  ])("the background covers no draw, and shows through an occluder, with %o", async (parameters) => {
    const stage = await createStage(parameters);
    stage.scene.background = new THREE.Color("red");
    applyGreyscale(stage.scene, { lift: 0.2 });
    for (const edit of Object.values(edits)) {
      const [first, second, occluder] = stage.scene
        .clear()
        .add(...inColumns([white(), white(), white(), white()]).slice(0, 3)).children;
      first.renderOrder = -1;
      occluder.renderOrder = 1;
      occluder.material.colorWrite = false;
      edit(second);
      expectColumns(await stage.shoot(), [255, 255, 112, 112]);
    }
  });
});
