import { type Effect, EffectComposer, EffectPass, RenderPass } from "postprocessing";
import { type Scene, type TextureDataType, UnsignedByteType, type WebGLRenderer } from "three";
import { NoirRenderer, type NoirRendererOptions } from "three-noir";
import { camera, createRenderer, destroyRenderer, finish, type Size } from "../scene.js";
import type { Expected } from "./checkPicture.js";
import type { Contender, Suite } from "./Suite.js";

export type Drawing = Pick<Contender, "renderer" | "render" | "finish">;
export type Row = [name: string, expected: Expected, drawing: Drawing];

/** The renderers of a WebGL suite, and the usual ways of drawing a scene on them. */
export class WebGLDrawings {
  private readonly renderers: WebGLRenderer[] = [];
  private readonly direct: WebGLRenderer;
  /** A pass has its MSAA on the target, and none on the canvas. */
  readonly offscreen: WebGLRenderer;
  /** A composer changes its renderer's settings. */
  private readonly composed: WebGLRenderer;

  constructor(
    private readonly size: Size,
    private readonly samples: number,
  ) {
    this.direct = this.addRenderer(samples > 0);
    this.offscreen = this.addRenderer();
    this.composed = this.addRenderer();
  }

  addRenderer(antialias = false): WebGLRenderer {
    const renderer = createRenderer(this.size, antialias);
    this.renderers.push(renderer);
    return renderer;
  }

  on(renderer: WebGLRenderer, render: () => void): Drawing {
    return { renderer, render, finish: () => finish(renderer) };
  }

  plainly(scene: Scene): Drawing {
    return this.on(this.direct, () => this.direct.render(scene, camera));
  }

  noirRenderer(scene: Scene, options: NoirRendererOptions): Drawing {
    const pass = new NoirRenderer(this.offscreen, { ...options, samples: this.samples });
    return this.on(this.offscreen, () => pass.render(scene, camera));
  }

  effectPass(scene: Scene, effects: Effect[], frameBufferType: TextureDataType = UnsignedByteType): Drawing {
    const composer = new EffectComposer(this.composed, { multisampling: this.samples, frameBufferType });
    composer.addPass(new RenderPass(scene, camera));
    composer.addPass(new EffectPass(camera, ...effects));
    return this.on(this.composed, () => composer.render());
  }

  suiteOf(title: string, rows: Row[]): Suite {
    return {
      title,
      contenders: rows.map(([name, expected, drawing]) => ({ name, expected, ...drawing })),
      dispose: () => this.renderers.forEach(destroyRenderer),
    };
  }
}
