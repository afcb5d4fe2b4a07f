vec4 noirTints(vec4 tone, NoirPixel pixel, vec3 shadow, vec3 highlight, float preserveLuminance) {
  vec3 tinted = tone.rgb * mix(shadow, highlight, min(tone.a, 1.0));
  if (preserveLuminance == 0.0) return vec4(tinted, tone.a);
  // Adds the tint's chroma to the original grey, as far as the headroom below white allows.
  float grey = dot(tone.rgb, NOIR_LUMA);
  vec3 chroma = tinted - dot(tinted, NOIR_LUMA);
  float headroom = (noirCeiling(tone.rgb) - grey) / max(noirBrightest(chroma), 1e-4);
  return vec4(mix(tinted, grey + chroma * min(headroom, 1.0), preserveLuminance), tone.a);
}
