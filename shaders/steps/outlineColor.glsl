vec4 noirOutlineColor(vec4 tone, NoirPixel pixel, vec4 color) {
  return vec4(noirBlend(tone.rgb, color.rgb, color.a * pixel.line), tone.a);
}
