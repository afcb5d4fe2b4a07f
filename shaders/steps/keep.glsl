// Restores colour for the kept hues. Hues are compared as directions, so there is no seam in the hue circle.
vec4 noirKeep(
  vec4 tone, inout NoirPixel pixel, vec4 huesX, vec4 huesY, vec2 lastHue, vec2 hueEdge, vec2 saturationEdge,
  float amount, float saturation
) {
  vec3 color = pixel.color;
  vec2 chroma = vec2(color.r - 0.5 * (color.g + color.b), sqrt(0.75) * (color.g - color.b));
  float colorfulness = max(length(chroma), 1e-4);
  vec4 nearness = chroma.x * huesX + chroma.y * huesY;
  float nearest = max(max(dot(chroma, lastHue), nearness.x), noirBrightest(nearness.yzw));
  float brightest = noirBrightest(color);
  float purity = 1.0 - min(color.r, min(color.g, color.b)) / max(brightest, 1e-4);
  float kept = amount *
    smoothstep(hueEdge.x, hueEdge.y, nearest / colorfulness) *
    smoothstep(NOIR_START, NOIR_END, colorfulness / (brightest + NOIR_DARKNESS)) *
    smoothstep(saturationEdge.x, saturationEdge.y, purity);
  float amountLeft = max(saturation, kept);
  pixel.kept = vec4(mix(tone.rgb, color, amountLeft), kept / max(amountLeft, 1e-6));
  return vec4(pixel.kept.rgb, tone.a);
}
