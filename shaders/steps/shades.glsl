// A pattern covers the darker of two shades with a share of the lighter. Shares are in linear light, which is what the
// eye averages from afar.

struct NoirShades {
  // In sRGB.
  vec3 darker;
  // The darker shade's light, and how much more the lighter has.
  vec3 base;
  vec3 range;
  // How much of the lighter makes the tone.
  vec3 fraction;
};

NoirShades noirShadesAround(vec4 tone, float intervals) {
  vec3 level = min(tone.rgb, 1.0);
  if (intervals == 1.0) return NoirShades(vec3(0.0), vec3(0.0), vec3(1.0), noirToLinear(level));
  vec3 darker = min(floor(level * intervals), intervals - 1.0) / intervals;
  vec3 base = noirToLinear(darker);
  vec3 range = noirToLinear(darker + 1.0 / intervals) - base;
  return NoirShades(darker, base, range, clamp((noirToLinear(level) - base) / range, 0.0, 1.0));
}

// The tints then follow each shade.
vec4 noirToneOf(vec3 color) {
  return vec4(color, dot(color, NOIR_LUMA));
}

// In pixels from the frame's lower left corner.
vec2 noirFramePixel(NoirPixel pixel) {
  return (0.5 * pixel.position + 0.5) * pixel.frameSize;
}

// One shade or the other.
vec4 noirDithered(vec4 tone, float intervals, float threshold) {
  NoirShades shades = noirShadesAround(tone, intervals);
  return noirToneOf(shades.darker + step(threshold, shades.fraction) / intervals);
}

// For a pixel that lies partly on each.
vec4 noirCovered(NoirShades shades, vec3 lighter) {
  return noirToneOf(noirToSRGB(shades.base + shades.range * clamp(lighter, 0.0, 1.0)));
}

vec4 noirShades(vec4 tone, NoirPixel pixel, float intervals) {
  return intervals == 0.0 ? tone : noirToneOf(floor(min(tone.rgb, 1.0) * intervals + 0.5) / intervals);
}
