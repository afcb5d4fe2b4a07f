// The types and helpers that the steps share. All code that a handle adds must be valid GLSL ES 1.00, for users' raw
// shaders.

// postprocessing renames each effect's functions and uniforms, but not its structs.
#ifndef NoirHasPixel
#define NoirHasPixel
// The point on the geometry that a pixel shows, for patterns that are drawn on the surface.
struct NoirSurface {
  bool exists;
  vec3 point;
  // The screen-space derivatives of the point.
  vec3 dx;
  vec3 dy;
  // The non-uniform part of the object's scale.
  vec3 stretch;
};

struct NoirPixel {
  // The original colour, in sRGB and not premultiplied.
  vec3 color;
  // The value of white: 1, or 0 for additive light, where black must stay black.
  float white;
  // The pixel's position in the frame, from -1 to 1.
  vec2 position;
  // The size of the frame in pixels.
  vec2 frameSize;
  // On a pass, the blurred copy of the frame at this pixel. src/core/passes/blur.ts describes its channels.
  vec4 blurred;
  // On a pass, how much of the pixel an outline covers: in its usual colour, and in the paper's.
  float line;
  float invertedLine;
  // The colour that noirKeep has left, and in alpha the share of it that is due to a kept hue and not to `saturation`.
  vec4 kept;
  NoirSurface surface;
};
#endif

NoirPixel noirPixelOf(vec3 color) {
  return NoirPixel(color, 1.0, vec2(0.0), vec2(1.0), vec4(0.0), 0.0, 0.0, vec4(0.0), NoirSurface(false, color, color, color, color));
}

// The sRGB transfer curve, for values of 0 and up. It continues past 1, so HDR values keep their order.
vec4 noirToSRGB(vec4 light) {
  vec4 curve = (1.0 + NOIR_OFFSET) * pow(light, vec4(1.0 / NOIR_GAMMA)) - NOIR_OFFSET;
  // Beyond the end of the linear segment, that line is above the curve.
  return min(light * NOIR_TOE_SLOPE, max(curve, NOIR_TOE_END));
}

vec4 noirToLinear(vec4 color) {
  vec4 curve = pow(color * (1.0 / (1.0 + NOIR_OFFSET)) + NOIR_OFFSET / (1.0 + NOIR_OFFSET), vec4(NOIR_GAMMA));
  return mix(color * (1.0 / NOIR_TOE_SLOPE), curve, step(NOIR_TOE_END, color));
}

vec3 noirToSRGB(vec3 light) {
  return noirToSRGB(light.rgbb).rgb;
}

vec3 noirToLinear(vec3 color) {
  return noirToLinear(color.rgbb).rgb;
}

float noirBrightest(vec3 color) {
  return max(color.r, max(color.g, color.b));
}

// Returns the limit for a result. It may exceed white only as far as the input does, so that 8-bit and HDR buffers
// agree.
float noirCeiling(vec3 color) {
  return max(noirBrightest(color), 1.0);
}

// Returns a weight that peaks at mid-grey. Structure, flicker and grain fade out near black and white, where clipping
// would shift their mean.
vec4 noirMidtones(vec4 tone) {
  return clamp(tone - tone * tone, 0.0, 1.0);
}

// Returns up to half a level of dither, to hide banding in a gradient that a step creates. `depth` is the distance from
// the nearer end of the gradient. At 0 there is no dither, so flat areas and empty channels stay exact.
vec4 noirDeband(NoirPixel pixel, vec4 depth) {
  // Roberts' R2 sequence, on pixels.
  float noise = fract(dot(pixel.position * pixel.frameSize, vec2(0.37743883, 0.28492015))) - 0.5;
  return noise * min(depth, 0.98 / 255.0);
}

// Interpolates like mix(), but returns exactly `result` at 1, so that the channels of a grey stay equal.
vec3 noirBlend(vec3 original, vec3 result, float fraction) {
  return original * (1.0 - fraction) + result * fraction;
}

// Returns the divisor that undoes premultiplied alpha. Additive light can leave an alpha of 0, or above 1 in a float
// buffer.
float noirSafeAlpha(float alpha) {
  return alpha > 0.0 ? min(alpha, 1.0) : 1.0;
}

// Samples the top mip level. It takes no derivatives, so it can be used inside a branch.
vec4 noirFetch(sampler2D map, vec2 uv) {
  #if __VERSION__ >= 300
    return textureLod(map, uv, 0.0);
  #else
    return texture2D(map, uv);
  #endif
}
