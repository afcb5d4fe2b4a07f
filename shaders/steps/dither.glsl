// Picks the darker or the lighter shade by a threshold, which is tiled over the frame with one texel to a cell.
vec4 noirDither(vec4 tone, NoirPixel pixel, float intervals, float cellsPerPixel, vec2 texelSize, sampler2D thresholds) {
  if (intervals == 0.0) return tone;
  vec2 uv = fract((floor(noirFramePixel(pixel) * cellsPerPixel) + 0.5) * texelSize);
  // No threshold is exactly 0 or 1, so black and white stay clean.
  float threshold = clamp(noirFetch(thresholds, uv).r, 0.0, 1.0) * (255.0 / 256.0) + 0.5 / 256.0;
  NoirShades shades = noirShadesAround(tone, intervals);
  return noirToneOf(shades.darker + step(threshold, shades.fraction) / intervals);
}
