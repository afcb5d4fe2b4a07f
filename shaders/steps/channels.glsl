// The last term of every formula. It leaves the grey in all four channels, which a compiler then works out once.
vec4 noirChannels(vec4 tone, NoirPixel pixel, vec3 weights) {
  return vec4(clamp(tone.a + dot(pixel.color, weights), 0.0, noirCeiling(pixel.color)));
}
