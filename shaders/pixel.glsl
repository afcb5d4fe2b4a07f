// What the steps share. All that a handle adds to a material must stay valid in GLSL ES 1.00, for users' raw shaders.

// postprocessing renames each effect's functions and uniforms, but not its structs.
#ifndef NoirHasPixel
#define NoirHasPixel
// Where a pixel lies on its geometry, for marks that stick to that.
struct NoirSurface {
  bool exists;
  vec3 point;
  // How the point changes from one pixel to the next.
  vec3 dx;
  vec3 dy;
  // The uneven part of the object's scale.
  vec3 stretch;
};

struct NoirPixel {
  // The original, in sRGB and not premultiplied.
  vec3 color;
  // 1, or 0 for added light, whose black must stay black.
  float white;
  // From -1 to 1 across the frame.
  vec2 position;
  // In pixels.
  vec2 frameSize;
  // The frame's blurred copy here, on a pass. src/core/passes/blur.ts explains it.
  vec4 blurred;
  // How far it lies on a silhouette or a crease, on a pass.
  float edge;
  NoirSurface surface;
};
#endif

NoirPixel noirPixelOf(vec3 color) {
  return NoirPixel(color, 1.0, vec2(0.0), vec2(1.0), vec4(0.0), 0.0, NoirSurface(false, color, color, color, color));
}

// The sRGB transfer curve, for values of 0 and up. It continues past 1, so HDR values keep their order.
vec4 noirToSRGB(vec4 light) {
  vec4 curve = (1.0 + NOIR_OFFSET) * pow(light, vec4(1.0 / NOIR_GAMMA)) - NOIR_OFFSET;
  // Past its end, the toe lies above the curve.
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

// A result passes white only as far as the colour does, so 8-bit and HDR buffers agree.
float noirCeiling(vec3 color) {
  return max(noirBrightest(color), 1.0);
}

// Structure, flicker and grain fade out towards black and white, where clipping would shift their mean.
vec4 noirMidtones(vec4 tone) {
  return clamp(tone - tone * tone, 0.0, 1.0);
}

// Up to half a level of noise, which hides the bands of a gradient that a step has made. `depth` is how far the
// gradient takes the tone from its nearer end. At 0 there is no noise, so what is flat stays exact.
float noirDeband(NoirPixel pixel, float depth) {
  // Roberts' R2 sequence, on pixels.
  float noise = fract(dot(pixel.position * pixel.frameSize, vec2(0.37743883, 0.28492015))) - 0.5;
  return noise * min(depth, 0.98 / 255.0);
}

// Not mix(): at 1 this form gives `result` to the last bit, so a grey's channels stay equal.
vec3 noirBlend(vec3 original, vec3 result, float fraction) {
  return original * (1.0 - fraction) + result * fraction;
}

// What to un-premultiply by. Additive light leaves colour where alpha is 0, and alpha above 1 in a float buffer.
float noirSafeAlpha(float alpha) {
  return alpha > 0.0 ? min(alpha, 1.0) : 1.0;
}

// It takes no derivatives, and so may stand in a branch.
vec4 noirFetch(sampler2D map, vec2 uv) {
  #if __VERSION__ >= 300
    return textureLod(map, uv, 0.0);
  #else
    return texture2D(map, uv);
  #endif
}
