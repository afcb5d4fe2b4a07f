// The steps of the film look, on encoded values. Their TSL twins are in src/webgpu/film.ts.

// How much of a colour to keep, 0 to 1. Hues are compared as directions, so the circle has no seam.
float noirKept(vec3 color, vec2 hue, vec2 edge) {
  vec2 chroma = vec2(color.r - 0.5 * (color.g + color.b), sqrt(0.75) * (color.g - color.b));
  float colorfulness = length(chroma) + 1e-9;
  float saturation = colorfulness / (max(color.r, max(color.g, color.b)) + NOIR_KEEP_DARKNESS);
  return smoothstep(edge.x, edge.y, dot(chroma, hue) / colorfulness) *
    smoothstep(NOIR_KEEP_START, NOIR_KEEP_END, saturation);
}

// A strictly rising S through black, mid-grey and white, which is the identity past white.
float noirCurve(float level, float slope) {
  float centered = 2.0 * level - 1.0;
  float bend = inversesqrt(1.0 + (slope * slope - 1.0) * clamp(centered * centered, 0.0, 1.0));
  return 0.5 + 0.5 * slope * centered * bend;
}

// Exposure, which is a gain on linear light, and then the curve.
float noirTone(float level, float gain, float slope) {
  return noirCurve(gain == 1.0 ? level : noirEncode(noirDecode(level) * gain), slope);
}

// The share of the level that is left at `position`, which runs from -1 to 1 on each axis.
float noirFalloff(vec2 position, float vignette) {
  return 1.0 - vignette * smoothstep(NOIR_VIGNETTE_START, NOIR_VIGNETTE_END, dot(position, position));
}

// Grain fades out towards black and white, where clipping would shift its mean.
float noirGrainWeight(float level) {
  return clamp(level - level * level, 0.0, 1.0);
}
