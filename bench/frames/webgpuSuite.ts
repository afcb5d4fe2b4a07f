import { film } from "three/addons/tsl/display/FilmNode.js";
import {
  float,
  grayscale,
  luminance,
  pass,
  screenUV,
  smoothstep,
  sRGBTransferEOTF,
  sRGBTransferOETF,
  vec3,
  vec4,
} from "three/tsl";
import { type Node, NodeUpdateType, RenderPipeline, type Scene, WebGPURenderer } from "three/webgpu";
import { applyGreyscale, type NoirOptions, NoirRenderer, noir, presets } from "three-noir/tsl";
import { camera } from "../scene.js";
import type { Expected } from "./checkPicture.js";
import { expectedOf, handleScenes } from "./routes.js";
import type { Contender, CreateSuite } from "./Suite.js";

type Color = Node<"vec4">;
type Drawing = Pick<Contender, "renderer" | "render">;
type Row = [name: string, expected: Expected, drawing: Drawing];

const threeGrey = (input: Color): Color => vec4(vec3(grayscale(input.rgb)), input.a);

const shade = (): Node<"float"> => smoothstep(0.2, 0.8, screenUV.distance(0.5)).mul(0.7).oneMinus();

/** Grey, contrast, vignette and grain, at their cheapest: on linear light. */
function threeNoir(input: Color): Node {
  const level = grayscale(input.rgb).sub(0.18).mul(1.2).add(0.18).max(0);
  return film(vec4(vec3(level.mul(shade())), input.a), float(0.25));
}

/** The same on sRGB values, where Rec. 601 and the look are defined. */
function threeNoirSRGB(input: Color): Node {
  const grey = luminance(sRGBTransferOETF(input.rgb) as Node<"vec3">, vec3(0.299, 0.587, 0.114));
  const level = grey.sub(0.5).mul(1.3).add(0.5).max(0);
  const result = film(vec4(vec3(level.mul(shade())), input.a), float(0.25)) as Node as Color;
  return vec4(sRGBTransferEOTF(result.rgb) as Node<"vec3">, result.a);
}

export const webgpuSuite: CreateSuite = async (createScene, size, samples) => {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter || adapter.info.isFallbackAdapter)
    return {
      title: "WebGPURenderer is not measured: this browser offers no GPU to WebGPU.",
      contenders: [],
      dispose() {},
    };

  const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features] as GPUFeatureName[] });
  const [direct, offscreen] = [samples, 0].map((count) => new WebGPURenderer({ device, samples: count }));
  for (const renderer of [direct, offscreen]) {
    await renderer.init();
    renderer.setSize(...size, false);
  }
  const scene = createScene();

  const plainly = (shown: Scene): Drawing => ({
    renderer: direct,
    render: () => direct.render(shown, camera),
  });

  const ghost = createScene();
  applyGreyscale(ghost, { opacity: 0.25 });

  function noirRenderer(look: NoirOptions): Drawing {
    const pass = new NoirRenderer(offscreen, { ...look, samples });
    return { renderer: offscreen, render: () => pass.render(scene, camera) };
  }

  function pipeline(chain: (input: Color) => Node): Drawing {
    const scenePass = pass(scene, camera, { samples });
    const drawScene = scenePass.updateBefore.bind(scenePass);
    let isDrawn = false;
    // The scene must be drawn once a frame. three offers once an animation frame, which is once a batch,
    // or once a render, of which a glow takes several.
    scenePass.updateBeforeType = NodeUpdateType.RENDER;
    scenePass.updateBefore = (frame): undefined => {
      if (!isDrawn) drawScene(frame);
      isDrawn = true;
    };
    const output = new RenderPipeline(offscreen, chain(scenePass));
    return {
      renderer: offscreen,
      render(): void {
        isDrawn = false;
        output.render();
      },
    };
  }

  const rows: Row[] = [
    ["plain colour frame", { color: "all" }, plainly(scene)],
    ...handleScenes(createScene, applyGreyscale).map(
      ([name, expected, greyed]): Row => [name, expected, plainly(greyed)],
    ),
    ...(["plain", "noir"] as const).map(
      (name): Row => [
        `noir(), ${name}`,
        expectedOf(presets[name]),
        pipeline((input) => noir(input, presets[name])),
      ],
    ),
    ["NoirRenderer, noir", expectedOf(presets.noir), noirRenderer(presets.noir)],
    ["NoirRenderer, outline", { color: "none" }, noirRenderer({ outline: 1 })],
    ["a ghost", { color: "none" }, plainly(ghost)],
    ["three: grayscale", { color: "none", formula: "luminance", isExact: true }, pipeline(threeGrey)],
    ["three: grayscale, contrast, vignette, film", expectedOf(presets.noir), pipeline(threeNoir)],
    ["the same, on sRGB values", expectedOf(presets.noir), pipeline(threeNoirSRGB)],
  ];
  const finish = (): Promise<unknown> => device.queue.onSubmittedWorkDone();
  return {
    title: `WebGPURenderer on ${adapter.info.vendor} ${adapter.info.architecture}`.trim(),
    contenders: rows.map(([name, expected, drawing]) => ({ name, expected, finish, ...drawing })),
    dispose(): void {
      direct.dispose();
      offscreen.dispose();
      device.destroy();
    },
  };
};
