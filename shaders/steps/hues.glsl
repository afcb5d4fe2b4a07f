// Adds the term that a hue mixer needs beyond channel weights. src/core/formulas/terms.ts describes the terms of a
// formula.
vec4 noirHues(vec4 tone, NoirPixel pixel, vec4 weights) {
  vec3 pairs = min(pixel.color, pixel.color.gbr);
  return tone + dot(vec4(pairs, min(pairs.x, pairs.y)), weights);
}
