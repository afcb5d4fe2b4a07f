vec4 noirShades(vec4 tone, NoirPixel pixel, float intervals) {
  return intervals == 0.0 ? tone : noirToneOf(floor(min(tone.rgb, 1.0) * intervals + 0.5) / intervals);
}
