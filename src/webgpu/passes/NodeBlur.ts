import {
  ceil,
  clamp,
  dot,
  exp,
  float,
  floor,
  int,
  ivec2,
  Loop,
  max,
  min,
  screenCoordinate,
  smoothstep,
  texture,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import type { Renderer, TextureNode } from "three/webgpu";
import { Blur, blurConstants, blurLayout, blurRecipeOf } from "../../core/passes/blur.js";
import type { PassState } from "../../core/passes/PassState.js";
import type { Recipe } from "../../core/Recipe.js";
import { stepsIn } from "../../core/steps/order.js";
import { lookFunction } from "../nodes/look.js";
import { brightest, pixelOf } from "../nodes/pixel.js";
import { sizeOf } from "../nodes/typed.js";
import type { StructOf } from "../nodes/uniforms.js";
import { structUniform, type Vec2, type Vec4 } from "../nodes/uniforms.js";
import { followRecipe } from "./followRecipe.js";
import { colorOf, finite, flipY, passUniforms, viewAt } from "./input.js";
import { createFloatTarget, QuadDraw } from "./QuadDraw.js";

// The TSL versions of shaders/reduce.frag and shaders/blur.frag. The copy's first row is the frame's bottom row, as in
// WebGL.

type BlurUniforms = StructOf<typeof blurLayout>;

function reduce(
  frame: TextureNode,
  { downscale, stride }: BlurUniforms,
  state: PassState,
  recipe: Recipe,
): Vec4 {
  const { highlightStart, highlightMax } = blurConstants;
  const { size } = passUniforms(state);
  const look = lookFunction(stepsIn(recipe), { uniformsOf: (step) => state.look.uniformsOf(step) });
  const view = viewAt(screenCoordinate.mul(downscale).div(size).toVar(), state, recipe);
  const bounds = view.bounds.mul(size.xyxy).round().toVar();
  const corner = floor(screenCoordinate).mul(downscale).add(0.5).toVar();
  const texelCount = sizeOf(frame).toVar();

  const sum = vec3(0).toVar();
  const count = downscale.div(stride).round().toVar();
  Loop({ start: int(0), end: int(count.mul(count)) }, ({ i }) => {
    const y = floor(float(i).add(0.5).div(count)).toVar();
    const x = float(i).sub(y.mul(count));
    const pixel = clamp(corner.add(vec2(x, y).mul(stride)), bounds.xy.add(0.5), bounds.zw.sub(0.5));
    const texel = finite(frame.load(ivec2(flipY(pixel.div(size)).mul(texelCount)))).toVar();
    const grey = look(pixelOf(colorOf(texel, state, recipe))).w;
    const level = min(grey, 1).sub(0.5).toVar();
    const highlight = smoothstep(highlightStart, 1, grey).mul(min(grey, highlightMax));
    sum.addAssign(vec3(level, level.mul(level), highlight.mul(min(texel.w, 1))));
  });
  return sum.xyzz.div(count.mul(count));
}

function blur(
  blurred: TextureNode,
  direction: Vec2,
  { downscale, deviations }: BlurUniforms,
  state: PassState,
  recipe: Recipe,
): Vec4 {
  const blurTexel = vec2(downscale).div(passUniforms(state).size).toVar();
  const bounds = viewAt(screenCoordinate.mul(blurTexel).toVar(), state, recipe)
    .bounds.div(blurTexel.xyxy)
    .toVar();
  const radius = floor(brightest(deviations).mul(3)).toVar();
  const first = int(clamp(ceil(dot(bounds.xy.sub(screenCoordinate), direction)), radius.negate(), 0)).toVar();
  const end = int(clamp(ceil(dot(bounds.zw.sub(screenCoordinate), direction)), 1, radius.add(1))).toVar();
  const falloff = vec3(-0.5).div(deviations.mul(deviations)).toVar();

  const sum = vec4(0).toVar();
  const total = vec4(0).toVar();
  Loop({ start: first, end }, ({ i }) => {
    const weights = max(exp(falloff.mul(float(i.mul(i)))).sub(blurConstants.gaussianTail), 0).toVar();
    sum.addAssign(weights.xxyz.mul(blurred.load(ivec2(screenCoordinate.add(direction.mul(float(i)))))));
    total.addAssign(weights.xxyz);
  });
  return sum.div(total);
}

/** Makes the small, blurred copy of a frame that glow and structure read, in three draws. */
export class NodeBlur extends Blur<Renderer> {
  private readonly blurred = createFloatTarget();
  readonly texture = this.blurred.texture;
  private readonly draws: QuadDraw[];

  constructor(frame: TextureNode, state: PassState) {
    super();
    const uniforms = (): BlurUniforms => structUniform(blurLayout, () => this.uniforms);
    const source = { recipeOn: () => blurRecipeOf(state.recipe).with(state.source) };
    const halfway = createFloatTarget();
    this.draws = [
      new QuadDraw(
        (builder) => reduce(frame, uniforms(), state, followRecipe(builder, source)),
        this.blurred,
      ),
      new QuadDraw(
        (builder) =>
          blur(texture(this.texture), vec2(1, 0), uniforms(), state, followRecipe(builder, source)),
        halfway,
      ),
      new QuadDraw(
        (builder) =>
          blur(texture(halfway.texture), vec2(0, 1), uniforms(), state, followRecipe(builder, source)),
        this.blurred,
      ),
    ];
  }

  protected render(renderer: Renderer): void {
    for (const draw of this.draws) draw.render(renderer, this.size.x, this.size.y);
  }

  dispose(): void {
    for (const draw of this.draws) draw.dispose();
  }
}
