// The last term of every formula. It puts the grey in all four channels, so a compiler can compute later steps once.
vec4 noirChannels(vec4 tone, NoirPixel pixel, vec3 weights) {
  return vec4(clamp(tone.a + dot(pixel.color, weights), 0.0, noirCeiling(pixel.color)));
}
