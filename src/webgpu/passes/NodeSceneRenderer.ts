import { Fn, min, screenUV, texture, vec4 } from "three/tsl";
import {
  type Camera,
  type Color,
  CustomBlending,
  NoBlending,
  type NodeBuilder,
  NodeMaterial,
  NoToneMapping,
  type Object3D,
  OneFactor,
  QuadMesh,
  type Renderer,
  type Scene,
} from "three/webgpu";
import type { NoirProperties } from "../../core/look/options.js";
import type { NoirRendererProperties, SceneRenderer } from "../../core/passes/NoirRendererBase.js";
import { emptyRecipe, type Recipe } from "../../core/Recipe.js";
import { handles } from "../handles/applyGreyscale.js";
import { hasHDRCanvas } from "../internals/targets.js";
import { toneMapped, toneMappingPart, toneMappingsIn } from "../nodes/encoding.js";
import type { Vec4 } from "../nodes/uniforms.js";
import { followRecipe } from "./followRecipe.js";
import { NodePass } from "./NodePass.js";
import { SceneTarget } from "./SceneTarget.js";

/** The two draws of a `NoirRenderer`'s frame. */
export class NodeSceneRenderer implements SceneRenderer {
  readonly defaultSamples: number;
  readonly sceneTarget: SceneTarget;
  readonly pass: NodePass;
  private readonly material = Object.assign(new NodeMaterial(), { depthTest: false, depthWrite: false });
  private readonly quad = new QuadMesh(this.material);
  /** What turns the scene's light into what a plain render would show. */
  private toShown = emptyRecipe;

  constructor(
    renderer: Renderer,
    private readonly options: NoirRendererProperties,
  ) {
    this.defaultSamples = renderer.samples;
    this.sceneTarget = new SceneTarget(renderer);
    const shown = Fn((builder: NodeBuilder): Vec4 => {
      const recipe = followRecipe(builder, this);
      const light = texture(this.sceneTarget.target.texture, screenUV).toVar();
      const mapped = toneMappingsIn(recipe).reduce(
        (color: Vec4, each) => toneMapped(color, each, true),
        light,
      );
      return recipe.has("clip") ? vec4(min(mapped.xyz, 1), mapped.w) : mapped;
    })();
    this.pass = new NodePass(shown, options, this.sceneTarget.target);
    this.material.blendSrc = OneFactor;
    this.material.fragmentNode = Fn((builder: NodeBuilder) =>
      this.pass.colorNode(followRecipe(builder, this.pass)),
    )();
  }

  prepare(looks: NoirProperties[]): void {
    this.pass.prepare(looks);
  }

  recipeOn(): Recipe {
    return this.toShown;
  }

  render(scene: Object3D, camera: Camera): void {
    const { sceneTarget, pass, options } = this;
    const { renderer } = sceneTarget;
    if (!sceneTarget.match(options.samples)) return;
    const { toneMapping, autoClear } = renderer;
    const isOnScreen = renderer.getRenderTarget() === null;
    const shownMapping = isOnScreen ? toneMapping : NoToneMapping;
    const keepsObjects = options.keepObjects.length > 0;

    // Where a plain render would not clear, the scene is a layer over what is there.
    const hasColorBackground = ((scene as Scene).background as Color | null)?.isColor;
    const overlays = !(renderer.autoClearColor && (autoClear || hasColorBackground));

    // The formula comes after tone mapping. So where it runs in the materials, the tone mapping does too.
    pass.kept.setToneMapping(shownMapping, toneMappingPart(shownMapping));
    pass.renderScene(handles, renderer, scene, () => sceneTarget.render(scene, camera, overlays));
    this.toShown = toneMappingPart(keepsObjects ? NoToneMapping : shownMapping);
    if (isOnScreen && !hasHDRCanvas(renderer)) this.toShown = this.toShown.with("clip");

    this.material.blending = overlays ? CustomBlending : NoBlending;
    pass.camera = camera;
    renderer.toneMapping = NoToneMapping;
    try {
      pass.update(renderer);
      this.quad.render(renderer);
    } finally {
      renderer.toneMapping = toneMapping;
      pass.camera = undefined;
    }
  }

  dispose(): void {
    for (const part of [this.sceneTarget.target, this.pass, this.material]) part.dispose();
  }
}
