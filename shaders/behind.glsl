// Goes before the shader of glass, a mirror or water. What these show was drawn by an inner render, under its own
// handles. This notes that part of the pixel, so that handle.frag does not convert it again.

// As the shader would put it out. Alpha is the share that fog leaves.
vec4 noirBehind = vec4(0.0);

// `seen` is the inner render's light, and `passed` what the surface lets through. Its tint is its own, and is left out.
void noirRecordBehind(vec3 seen, vec3 passed) {
  vec3 light = seen * (dot(passed, vec3(1.0)) / max(dot(seen, vec3(1.0)), 1e-4));
  #ifdef TONE_MAPPING
    light = toneMapping(light);
  #endif
  // Tone mapping leaves a grey slightly off, which would show as a level of colour.
  if (distance(seen, seen.ggg) <= 0.002 * seen.g) light = light.ggg;
  noirBehind = linearToOutputTexel(vec4(light, 1.0));
}

vec3 noirSeen = vec3(0.0);

vec4 noirRecordSeen(vec4 texel) {
  noirSeen = texel.rgb;
  return texel;
}
