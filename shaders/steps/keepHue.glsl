// Scales the kept colour so that its largest channel equals the tone's. The steps since noirKeep are rising curves, so that
// channel has followed them as a grey would.
vec4 noirKeepHue(vec4 tone, NoirPixel pixel, vec2 chromaEdge) {
  float before = noirBrightest(pixel.kept.rgb);
  float chroma = before - min(pixel.kept.r, min(pixel.kept.g, pixel.kept.b));
  // A grey is left alone, since it may pass white. Most of a frame is grey.
  if (chroma < 1e-4) return tone;
  float after = min(noirBrightest(tone.rgb), noirCeiling(pixel.kept.rgb));
  float isKept = max(pixel.kept.a, smoothstep(chromaEdge.x, chromaEdge.y, chroma));
  float weight = isKept * min(before / NOIR_DARKEST, 1.0);
  return vec4(noirBlend(tone.rgb, pixel.kept.rgb * (after / max(before, 1e-6)), weight), tone.a);
}
