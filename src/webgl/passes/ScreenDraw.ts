import {
  CustomBlending,
  GLSL3,
  type IUniform,
  type MaterialParameters,
  Mesh,
  NoBlending,
  NoToneMapping,
  OneFactor,
  OrthographicCamera,
  RawShaderMaterial,
  type Texture,
  type WebGLRenderer,
} from "three";
import input from "../../../shaders/input.glsl?raw";
import primaries from "../../../shaders/primaries.glsl?raw";
import vertexShader from "../../../shaders/screen.vert?raw";
import source from "../../../shaders/source.glsl?raw";
import { createFullScreenTriangle } from "../../core/fullScreenTriangle.js";
import { withOverrides } from "../../core/overrides.js";
import { blurConstants, blurLayout } from "../../core/passes/blur.js";
import { passLayout } from "../../core/passes/PassPart.js";
import { darkLevel, type PassState } from "../../core/passes/PassState.js";
import type { Recipe } from "../../core/Recipe.js";
import { maxHalfFloat } from "../../core/srgb.js";
import { dither } from "../../core/steps/dither.js";
import { comesBeforeInk, stepsIn } from "../../core/steps/order.js";
import { highPrecision, joinLines, substitute, withUniforms } from "../glsl.js";
import { lookFunction, stepCalls } from "../lookShader.js";
import { drawMaxValue, isFloatTexture } from "../rendererState.js";
import { functionsOf } from "../stepSources.js";

/** What the helper draws of a pass share with it. */
export interface PassShaders extends Pick<PassState, "recipe" | "source"> {
  /** The uniforms of shaders/pass.glsl. `noirInput` holds the texture that the look reads. */
  readonly shaderUniforms: Record<string, IUniform>;
}

/** Draws a fragment shader over the current viewport. three keeps the program of every recipe that has been used. */
export class ScreenDraw {
  /** Whether the premultiplied result is blended over the destination, instead of replacing it. */
  overlays = false;
  /** Called once the destination is bound. */
  onBeforeDraw: (() => void) | undefined;

  private readonly material: RawShaderMaterial;
  private readonly mesh: Mesh;
  private readonly camera = new OrthographicCamera();
  private recipe: Recipe | undefined;

  constructor(
    private readonly stage: string,
    uniforms: Record<string, IUniform>,
    depthSettings: MaterialParameters = {},
  ) {
    this.material = new RawShaderMaterial({
      name: "three-noir",
      glslVersion: GLSL3,
      vertexShader,
      uniforms: {
        ...uniforms,
        noirSource: { value: null },
        noirIsFloatSource: { value: false },
        noirMaxValue: { value: 1 },
      },
      blendSrc: OneFactor,
      depthTest: false,
      depthWrite: false,
      ...depthSettings,
    });
    this.mesh = new Mesh(createFullScreenTriangle(), this.material);
    this.mesh.frustumCulled = false;
    this.mesh.onBeforeRender = (renderer) => {
      this.material.uniforms.noirMaxValue.value = drawMaxValue(renderer);
      this.onBeforeDraw?.();
    };
  }

  draw(renderer: WebGLRenderer, texture: Texture, recipe: Recipe): void {
    this.select(recipe);
    this.material.uniforms.noirIsFloatSource.value = isFloatTexture(texture);
    this.material.uniforms.noirSource.value = texture;
    this.material.blending = this.overlays ? CustomBlending : NoBlending;

    // No clear is needed, and even a depth clear costs more than the draw. The source is already tone mapped if it
    // should be. The scene's `renderer.info` counts are kept.
    withOverrides((override) => {
      override(renderer, { autoClear: false, toneMapping: NoToneMapping });
      override(renderer.xr, { enabled: false });
      override(renderer.info, { autoReset: false });
      renderer.render(this.mesh, this.camera);
    });
  }

  dispose(): void {
    this.material.dispose();
    this.mesh.geometry.dispose();
  }

  private select(recipe: Recipe): void {
    if (recipe === this.recipe) return;
    this.recipe = recipe;
    const precisions = joinLines("precision highp int;", "precision highp sampler2D;");
    this.material.fragmentShader = precisions + passShader(recipe, joinLines(source, this.stage));
    this.material.needsUpdate = true;
  }
}

/** Returns the fragment shader of one draw of a pass: the recipe's steps, the input functions, and `stage`. */
export function passShader(recipe: Recipe, stage: string): string {
  const steps = stepsIn(recipe);
  const constants = { ...blurConstants, cells: recipe.has(dither), darkLevel, maxHalfFloat };
  const own = substitute(joinLines(primaries, input, stage), constants, recipe);
  return joinLines(
    highPrecision,
    functionsOf(steps),
    lookFunction(steps),
    recipe.has("invert") && stepCalls("noirLookBeforeInk", steps.filter(comesBeforeInk)),
    withUniforms("noirPass", passLayout, withUniforms("noirBlur", blurLayout, own)),
  );
}
