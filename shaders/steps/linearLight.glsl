// Adds up to two formulas on linear light. Each is three channel weights followed by its weight in the mix.
vec4 noirLinearLight(vec4 tone, NoirPixel pixel, vec4 first, vec4 second) {
  if (first.w == 0.0) return tone;
  vec3 light = noirToLinear(pixel.color);
  vec2 greys = noirToSRGB(max(vec2(dot(light, first.xyz), dot(light, second.xyz)), 0.0).xyy).xy;
  return tone + dot(min(greys, noirCeiling(pixel.color)), vec2(first.w, second.w));
}
