import {
  batchIndirectIndex,
  Fn,
  float,
  If,
  instanceIndex,
  int,
  ivec2,
  max,
  mix,
  vec3,
  vec4,
} from "three/tsl";
import { type BatchedMesh, FloatType, type NodeBuilder, type NodeFrame, RedFormat } from "three/webgpu";
import { fadeLayout } from "../../core/ghosts/fades.js";
import type { DrawState } from "../../core/handles/DrawState.js";
import { drawLayout, gradeLayout } from "../../core/handles/DrawState.js";
import { passGrade } from "../../core/handles/grades.js";
import { instanceRow } from "../../core/handles/InstanceIntensities.js";
import { viewLayout } from "../../core/handles/ViewState.js";
import { roleOf } from "../../core/internals/standIns.js";
import { stepsIn } from "../../core/steps/order.js";
import { reflectorOf, refreshEveryDraw } from "../internals/builds.js";
import { colorConverterOf, toneMapperOf } from "../nodes/encoding.js";
import { lookFunction } from "../nodes/look.js";
import { blend, type Pixel, pixelOf, safeAlpha } from "../nodes/pixel.js";
import { mixEach, varyingOf } from "../nodes/typed.js";
import type { StructOf } from "../nodes/uniforms.js";
import { type Float, structUniform, textureUniform, type Vec3, type Vec4 } from "../nodes/uniforms.js";
import { fragmentPoint, framePosition } from "./fragmentPosition.js";
import { innerLight } from "./innerLight.js";
import type { NodeViewState } from "./NodeViewState.js";
import { regionCoverage } from "./region.js";
import { surfaceOf } from "./surface.js";
import type { Variant } from "./Variant.js";

// The TSL version of shaders/handle.frag, handle.vert and grade.glsl. Those files have the explanations.

export interface Draws {
  readonly view: NodeViewState;
  stateOf(frame: NodeFrame): DrawState;
}

interface GradeNodes {
  index: number;
  coverage: Float;
  weight: Float;
  clay: Float;
  fade: Float;

  over(outer: Vec3, pixel: Pixel): Vec3;
}

/** Fetches an instance's intensity in the vertex stage, since the fragment stage may have no texture unit to spare. */
function instanceIntensity({ object }: NodeBuilder, count: Float, draws: Draws): Float {
  const index = int((object as BatchedMesh).isBatchedMesh ? batchIndirectIndex : instanceIndex);
  const texels = textureUniform(
    { format: RedFormat, type: FloatType },
    (frame) => draws.stateOf(frame).instances?.texture ?? null,
  );
  const texel = texels.load(ivec2(index.mod(instanceRow), index.div(instanceRow)));
  const intensity = varyingOf<Float>(float(index).lessThan(count).select(texel.x, float(1)));
  return intensity.mul(1.00002).sub(0.00001);
}

type DrawUniforms = StructOf<typeof drawLayout>;

const drawUniforms = (draws: Draws): DrawUniforms =>
  structUniform(drawLayout, (frame) => draws.stateOf(frame).uniforms);

function gradeNodes(builder: NodeBuilder, variant: Variant, draws: Draws, draw: DrawUniforms): GradeNodes[] {
  const grades = variant.recipe.grades;
  const ofInstance =
    variant.recipe.has("instances") && instanceIntensity(builder, draw.instanceCount, draws).toVar();
  const drawn = grades.some(({ recipe }) => recipe.has("region")) && fragmentPoint(builder, draws.view);

  return grades.map(({ index, recipe }) => {
    const read = (frame: NodeFrame) => draws.stateOf(frame).grades[index];
    const own = structUniform(gradeLayout, (frame) => read(frame).uniforms);
    const [intensity, clay, fade] = [own.intensity, own.clay, own.fade].map((amount) =>
      ofInstance ? amount.mul(mix(1, ofInstance, own.followsInstances)).saturate() : amount,
    );
    const coverage =
      drawn && recipe.has("region")
        ? regionCoverage(drawn, recipe, variant.regions[index], (frame) => read(frame).region).toVar()
        : float(1);
    const weight = coverage.mul(intensity).toVar();
    const look = lookFunction(stepsIn(recipe), {
      uniformsOf: (step, frame) => draws.stateOf(frame).uniformsOf(index, step),
      textureOf: (step, frame) => draws.stateOf(frame).textureOf(index, step),
    });

    const over = (outer: Vec3, pixel: Pixel): Vec3 => {
      if (grades.length === 1) return blend(pixel.color, look(pixel).xyz, weight).toVar();
      const color = outer
        .mul(coverage.oneMinus())
        .add(pixel.color.mul(coverage.sub(weight)))
        .toVar();
      If(weight.greaterThan(0), () => void color.addAssign(look(pixel).xyz.mul(weight)));
      return color;
    };

    return { index, coverage, weight, clay, fade, over };
  });
}

const convert = (grades: GradeNodes[], pixel: Pixel): Vec3 =>
  grades.reduceRight((outer, grade) => grade.over(outer, pixel), pixel.color);

/** Mixes an amount from the outermost handle inwards, by each one's coverage. */
const mixInwards = (grades: GradeNodes[], name: "clay" | "fade"): Float =>
  grades
    .filter(({ index }) => index !== passGrade)
    .reduceRight((outer: Float, grade) => mix(outer, grade[name], grade.coverage), float(0));

/** Returns the amount of clay that the handles of the object being drawn give a pixel. */
export const clayAmount = (variant: Variant, draws: Draws): Float =>
  Fn((builder: NodeBuilder) =>
    mixInwards(gradeNodes(builder, variant, draws, drawUniforms(draws)), "clay"),
  )();

/** Returns the function that fades a colour in place, and discards the pixels that belong to another draw. */
function beginFade(grades: GradeNodes[], draws: Draws, color: Vec4): () => void {
  const { range, ofAlpha, ofColor, neutral, isOpaque } = structUniform(
    fadeLayout,
    (frame) => draws.stateOf(frame).fadeUniforms,
  );
  const fade = mixInwards(grades, "fade").toVar();
  color.w.assign(mix(color.w, 1, isOpaque));
  return () => {
    fade.lessThanEqual(range.x).or(fade.greaterThan(range.y)).discard();
    color.assign(mixEach<Vec4>(color, vec4(vec3(neutral), 0), vec4(vec3(ofColor), ofAlpha).mul(fade)));
  };
}

/** Applies the handles of the object being drawn to a material's output colour. */
export function applyHandles(color: Vec4, variant: Variant, draws: Draws): Vec4 {
  return Fn((builder: NodeBuilder) => {
    refreshEveryDraw(builder);
    const result = vec4(color).toVar();
    const view = structUniform(viewLayout, () => draws.view.current().uniforms);
    const draw = drawUniforms(draws);
    const allGrades = gradeNodes(builder, variant, draws, draw);

    const endFade = variant.recipe.hasInAnyGrade("opacity") ? beginFade(allGrades, draws, result) : undefined;
    // These two stand-ins write no colour, so the look would be wasted.
    if (["outlines", "ghost depth"].includes(roleOf(builder.material) ?? "")) {
      endFade?.();
      return result;
    }

    const surface = variant.recipe.has("surface")
      ? surfaceOf(builder, variant.recipe, (frame) => draws.stateOf(frame).surfaceUniforms)
      : undefined;
    const behind = innerLight(builder, result.xyz);
    // Glass samples the frame itself, which is always converted. A mirror's render may have been left in colour.
    const isConverted = reflectorOf(builder.material) ? draw.showsConverted : 1;
    const { toDisplay, fromDisplay } = colorConverterOf(
      draws.view.encoding.recipe,
      () => draws.view.current().encoding,
      { maxValue: view.maxValue, isToneMapped: view.mapsTones },
    );
    const isPremultiplied = builder.material.premultipliedAlpha;
    const alpha = isPremultiplied ? safeAlpha(result.w).toVar() : float(1);

    const mapTones = toneMapperOf(draws.view.encoding.recipe);
    if (mapTones)
      If(view.mapsTones.greaterThan(0), () => {
        result.xyz.assign(mapTones(result.xyz.div(alpha)).mul(alpha));
        if (!behind) return;
        // Glass samples the frame, which is tone mapped already. A mirror has a target of its own, which is not.
        if (reflectorOf(builder.material)) behind.xyz.assign(mapTones(behind.xyz));
        else result.xyz.addAssign(behind.xyz.sub(mapTones(behind.xyz)).mul(behind.w));
      });

    const convertResult = (grades: GradeNodes[]): void => {
      const white = draw.white.mul(float(result.w.greaterThan(0))).toVar();
      const position = framePosition(builder, draws.view, view.toFrame).toVar();
      const pixelWith = (shown: Vec3): Pixel => ({
        ...pixelOf(shown),
        white,
        position,
        frameSize: view.frameSize,
        surface,
      });

      const converted = vec3(convert(grades, pixelWith(toDisplay(result.xyz.div(alpha))))).toVar();
      if (behind) {
        const seen = toDisplay(behind.xyz);
        converted.assign(
          max(converted.add(seen.sub(convert(grades, pixelWith(seen))).mul(behind.w.mul(isConverted))), 0),
        );
      }
      result.assign(vec4(fromDisplay(converted).mul(alpha), result.w));
    };
    // The grade of a pass acts on the result of the handles.
    for (const isPass of [false, true]) {
      const group = allGrades.filter(({ index }) => (index === passGrade) === isPass);
      if (group.length === 0) continue;

      const weight = group.reduce((sum: Float, grade) => sum.add(grade.weight), float(0));
      If(weight.greaterThan(0), () => convertResult(group));
    }
    endFade?.();
    return result;
  })();
}
