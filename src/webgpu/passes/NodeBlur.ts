import {
  ceil,
  clamp,
  dot,
  exp,
  Fn,
  float,
  floor,
  int,
  ivec2,
  Loop,
  max,
  min,
  screenCoordinate,
  screenUV,
  smoothstep,
  texture,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import {
  HalfFloatType,
  type Node,
  type NodeBuilder,
  NodeMaterial,
  QuadMesh,
  type Renderer,
  RenderTarget,
  type TextureNode,
} from "three/webgpu";
import { blurConstants, blurLayout, blurRecipeOf } from "../../core/passes/blur.js";
import type { PassState } from "../../core/passes/PassState.js";
import type { Recipe } from "../../core/Recipe.js";
import { stepsIn } from "../../core/steps/order.js";
import { lookFunction } from "../nodes/look.js";
import { brightest, pixelOf } from "../nodes/pixel.js";
import { structUniform, type Vec2, type Vec4 } from "../nodes/uniforms.js";
import { withRenderTarget } from "../rendererState.js";
import { followRecipe } from "./followRecipe.js";
import { colorOf, finite, flipY, passUniforms, textureNodeOf, viewAt } from "./input.js";

// The TSL versions of shaders/reduce.frag and shaders/blur.frag. The copy's first row is the frame's bottom row, as in
// WebGL.

function reduce(frame: TextureNode, state: PassState, recipe: Recipe): Vec4 {
  const { highlightStart, highlightMax } = blurConstants;
  const { size } = passUniforms(state);
  const { downscale, stride } = structUniform(blurLayout, () => state.blurUniforms);
  const look = lookFunction(stepsIn(recipe), { uniformsOf: (step) => state.look.uniformsOf(step) });
  const view = viewAt(screenCoordinate.mul(downscale).div(size).toVar(), state, recipe);
  const bounds = view.bounds.mul(size.xyxy).round().toVar();
  const corner = floor(screenCoordinate).mul(downscale).add(0.5).toVar();
  const texelCount = vec2(frame.size(0 as never) as never).toVar();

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

function blur(blurred: TextureNode, direction: Vec2, state: PassState, recipe: Recipe): Vec4 {
  const { downscale, deviations } = structUniform(blurLayout, () => state.blurUniforms);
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

const createTarget = (): RenderTarget => new RenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });

/** Makes the small, blurred copy of a frame that glow and structure read. */
export class NodeBlur {
  readonly blurred = createTarget();
  private readonly halfway = createTarget();
  /** A copy of an input that is not a plain texture, since its neighbours could not be read otherwise. */
  private readonly copy = createTarget();
  private readonly draws: [target: RenderTarget, quad: QuadMesh][] = [];

  constructor(
    input: Node,
    private readonly state: PassState,
  ) {
    const { blurred, halfway, copy } = this;
    let frame = textureNodeOf(input);
    if (!frame || (frame.uvNode && frame.uvNode !== screenUV)) {
      this.addDraw(copy, () => vec4(input as Vec4));
      frame = texture(copy.texture);
    }
    this.addDraw(blurred, (recipe) => reduce(frame, state, recipe));
    this.addDraw(halfway, (recipe) => blur(texture(blurred.texture), vec2(1, 0), state, recipe));
    this.addDraw(blurred, (recipe) => blur(texture(halfway.texture), vec2(0, 1), state, recipe));
  }

  render(renderer: Renderer, width: number, height: number): void {
    const { x, y } = this.state.blurSize;
    this.copy.setSize(width, height);
    this.blurred.setSize(x, y);
    this.halfway.setSize(x, y);
    for (const [target, quad] of this.draws) withRenderTarget(renderer, target, () => quad.render(renderer));
  }

  dispose(): void {
    for (const [target, quad] of this.draws) {
      target.dispose();
      (quad.material as NodeMaterial).dispose();
    }
  }

  private addDraw(target: RenderTarget, color: (recipe: Recipe) => Vec4): void {
    const source = { recipeOn: () => blurRecipeOf(this.state.recipe).with(this.state.source) };
    const fragmentNode = Fn((builder: NodeBuilder) => color(followRecipe(builder, source)))();
    this.draws.push([target, new QuadMesh(Object.assign(new NodeMaterial(), { fragmentNode }))]);
  }
}
