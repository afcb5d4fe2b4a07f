// The film look, as functions of their parameters alone, for passes and patched materials alike.
// Values are sRGB and not premultiplied. NoirLook is made from src/core/look/optionTable.ts.
// The TSL twin is src/webgpu/nodes/look.ts.

// How much of a colour to keep, 0 to 1. Hues are compared as directions, so the circle has no seam.
float noirKept(NoirLook look, vec3 color) {
  vec2 chroma = vec2(color.r - 0.5 * (color.g + color.b), sqrt(0.75) * (color.g - color.b));
  float colorfulness = max(length(chroma), 1e-4);
  vec4 others = chroma.x * look.otherHuesX + chroma.y * look.otherHuesY;
  float nearest = max(dot(chroma, look.firstHue), max(others.x, noirBrightest(others.yzw)));
  float brightest = noirBrightest(color);
  float saturation = 1.0 - min(color.r, min(color.g, color.b)) / max(brightest, 1e-4);
  return look.keepAmount *
    smoothstep(look.hueEdge.x, look.hueEdge.y, nearest / colorfulness) *
    smoothstep(NOIR_KEEP_START, NOIR_KEEP_END, colorfulness / (brightest + NOIR_KEEP_DARKNESS)) *
    smoothstep(look.saturationEdge.x, look.saturationEdge.y, saturation);
}

// A strictly rising S through black, mid-grey and white, which is the identity past white.
float noirCurve(float level, float slope) {
  float centered = 2.0 * level - 1.0;
  float bend = inversesqrt(1.0 + (slope * slope - 1.0) * clamp(centered * centered, 0.0, 1.0));
  return 0.5 + 0.5 * slope * centered * bend;
}

// Structure, flicker and grain fade out towards black and white, where clipping would shift their mean.
float noirMidtones(float level) {
  return clamp(level - level * level, 0.0, 1.0);
}

float noirVignette(NoirLook look, vec2 offset) {
  return look.vignette * smoothstep(NOIR_VIGNETTE_START, NOIR_VIGNETTE_END, dot(offset, offset));
}

// A pixel's position on the frame, from the shader's own coordinates.
vec2 noirPositionAt(NoirLook look, vec2 coordinate) {
  return coordinate * look.toFrame.xy + look.toFrame.zw;
}

// Where a position on the frame lies on the grain's grid.
vec2 noirGrainCoordinate(NoirLook look, vec2 position) {
  return look.grainOffset + position.x * look.grainAxes.xy + position.y * look.grainAxes.zw;
}

// Structure and glow, on one channel. `surroundings` holds the local detail to add, and the halo's opacity.
float noirLocalLight(float level, vec2 surroundings) {
  level = max(level + surroundings.x, 0.0);
  return level + surroundings.y * max(1.0 - level, 0.0);
}

// The steps from structure to lift, on one channel.
float noirTone(NoirLook look, float level, vec2 surroundings, float white) {
  level = noirLocalLight(level, surroundings);
  if (look.gain != 1.0) level = noirLinearToSRGB(noirSRGBToLinear(level) * look.gain);
  level = clamp((level - look.levels.x) * look.levels.y, 0.0, look.levels.z);
  level = noirCurve(level, look.slope);
  level = mix(level, white, look.lift);
  return level;
}

vec3 noirTint(NoirLook look, vec3 color, float level) {
  vec3 tinted = color * mix(look.shadowTint, look.highlightTint, min(level, 1.0));
  if (look.preserveLuminance == 0.0) return tinted;
  // The tint's chroma goes on the old grey, as far as there is room below white.
  float grey = dot(color, NOIR_REC601);
  vec3 chroma = tinted - dot(tinted, NOIR_REC601);
  float room = (max(noirBrightest(color), 1.0) - grey) / max(noirBrightest(chroma), 1e-4);
  return mix(tinted, grey + chroma * min(room, 1.0), look.preserveLuminance);
}

// All that the tier `monochrome` needs of the function below after noirLocalLight, as a fast path.
float noirMonochrome(NoirLook look, float grey, vec2 position, float noise) {
  float level = noirCurve(grey, look.slope) * (1.0 - noirVignette(look, position));
  return level + look.grain * noise * noirMidtones(level);
}

// Every step but `intensity`. `position` runs from -1 to 1 across the frame, and `noise` from -0.5 to 0.5.
// Only a pass knows `surroundings`. `white` is 1, or 0 for added light, whose black must stay black.
vec3 noirApplyLook(NoirLook look, mat4 formula, vec3 color, vec2 position, float noise, vec2 surroundings, float white) {
  float grey = noirGrey(color, formula);

  // The grey goes along in `a`, to weigh the grain and choose the tint.
  vec4 result = vec4(noirTone(look, grey, surroundings, white));
  if (look.hasColor > 0.0) {
    vec3 kept = mix(vec3(grey), color, max(look.saturation, noirKept(look, color)));
    result.r = noirTone(look, kept.r, surroundings, white);
    result.g = noirTone(look, kept.g, surroundings, white);
    result.b = noirTone(look, kept.b, surroundings, white);
  }

  vec4 corner = white * vec4(look.vignetteColor, dot(look.vignetteColor, NOIR_REC601));
  result = mix(result, corner, noirVignette(look, (position - look.vignetteCenter) * look.vignetteScale));

  if (look.flicker + look.dust + look.scratches > 0.0) {
    result += look.flicker * look.lampSwing * max(result - result * result, 0.0);
    float mark = noirDust(look, 0.5 * position * look.frameSize) + noirScratches(look, position);
    result = mix(result, vec4(white * step(0.0, mark)), min(abs(mark), 1.0));
  }

  return noirTint(look, max(result.rgb + look.grain * noise * noirMidtones(result.a), 0.0), result.a);
}
