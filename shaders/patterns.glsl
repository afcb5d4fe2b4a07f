// A pattern makes a tone by covering a fraction of the darker shade with the lighter one. The fraction is computed in
// linear light, which is what the eye averages from a distance.

struct NoirShades {
  // The darker shade, in sRGB.
  vec3 darker;
  // The darker shade in linear light, and the difference to the lighter shade.
  vec3 base;
  vec3 range;
  // The fraction of the lighter shade that gives the tone.
  vec3 fraction;
};

NoirShades noirShadesAround(vec4 tone, float intervals) {
  // Rounding and dither can leave a tone just below 0, and the patterns take square roots.
  vec3 level = clamp(tone.rgb, 0.0, 1.0);
  if (intervals == 1.0) return NoirShades(vec3(0.0), vec3(0.0), vec3(1.0), noirToLinear(level));
  vec3 darker = min(floor(level * intervals), intervals - 1.0) / intervals;
  vec3 base = noirToLinear(darker);
  vec3 range = noirToLinear(darker + 1.0 / intervals) - base;
  return NoirShades(darker, base, range, clamp((noirToLinear(level) - base) / range, 0.0, 1.0));
}

// Returns the tone of a shade. Its grey is recomputed, so that each shade gets its own tint.
vec4 noirToneOf(vec3 color) {
  return vec4(color, dot(color, NOIR_LUMA));
}

// Returns the pixel's position in pixels from the frame's lower left corner.
vec2 noirFramePixel(NoirPixel pixel) {
  return (0.5 * pixel.position + 0.5) * pixel.frameSize;
}

// Returns the tone of a pixel that is partly covered by the lighter shade.
vec4 noirCovered(NoirShades shades, vec3 lighter) {
  return noirToneOf(noirToSRGB(shades.base + shades.range * clamp(lighter, 0.0, 1.0)));
}
