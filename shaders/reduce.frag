// The first of the three draws for glow and structure. It averages a block of the frame into one texel of the small
// copy.

void main() {
  vec4 view = noirViewAt(gl_FragCoord.xy * noirBlur.downscale / noirPass.size)[0];
  ivec4 bounds = ivec4(round(view * noirPass.size.xyxy));
  int size = int(noirBlur.downscale);
  int stride = int(noirBlur.stride);
  ivec2 corner = ivec2(gl_FragCoord.xy) * size;

  vec3 sum = vec3(0.0);
  for (int y = 0; y < size; y += stride) {
    for (int x = 0; x < size; x += stride) {
      vec4 texel = texelFetch(noirSource, clamp(corner + ivec2(x, y), bounds.xy, bounds.zw - 1), 0);
      if (noirIsFloatSource) texel = noirFinite(texel);
      float grey = noirLook(noirPixelOf(noirColorOf(texel))).a;
      // Measuring from mid-grey keeps the variance precise in half floats.
      float level = min(grey, 1.0) - 0.5;
      float highlight = smoothstep(NOIR_HIGHLIGHT_START, 1.0, grey) * min(grey, NOIR_HIGHLIGHT_MAX);
      sum += vec3(level, level * level, highlight * min(texel.a, 1.0));
    }
  }
  fragColor = sum.xyzz * float(stride * stride) / float(size * size);
  #if NOIR_HAS_BYTE_BLUR
    // Without float buffers, the two means must be stored in the range 0 to 1.
    fragColor.xy = vec2(fragColor.x + 0.5, 4.0 * fragColor.y);
  #endif
}
