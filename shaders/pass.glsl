// Applies the look to one texel of a frame, for NoirRenderer, NoirPass and NoirEffect.

#if NOIR_HAS_BLUR
  uniform highp sampler2D noirBlurred;
#endif
#if NOIR_HAS_OUTLINES
  uniform sampler2D noirDistanceMap;
  uniform sampler2D noirGhostMap;

  // Returns how much of a pixel a line covers, from a texel that noirPackDistance has written.
  float noirUnpackInk(vec4 texel) {
    return clamp((texel.r - 0.5) * noirPass.lineSharpness + 0.5, 0.0, 1.0) * texel.g;
  }
#endif
#if NOIR_HAS_ORIGINAL
  // With keepObjects the materials have already applied the formula, so a fade reads a second, unconverted frame.
  uniform highp sampler2D noirOriginal;
#endif

#if NOIR_HAS_INVERT || NOIR_CELLS
  // The look's input, for reading other pixels than this one.
  uniform highp sampler2D noirInput;

  vec4 noirInputAt(vec2 uv) {
    return noirFinite(noirFetch(noirInput, uv));
  }

  vec2 noirInside(vec2 uv, vec4 bounds) {
    vec2 halfPixel = 0.5 / noirPass.size;
    return clamp(uv, bounds.xy + halfPixel, bounds.zw - halfPixel);
  }
#endif

#if NOIR_HAS_INVERT
  // Returns 1 if the picture is dark on every side of a line. A transparent pixel is not dark.
  float noirIsDarkAround(NoirPixel pixel, vec2 uv, vec4 bounds) {
    vec2 offset = noirPass.invertDistance / noirPass.size;
    pixel.color = vec3(0.0);
    for (int side = 0; side < 4; side++) {
      vec4 texel = noirInputAt(noirInside(uv + offset * vec2(side % 2 * 2 - 1, side / 2 * 2 - 1), bounds));
      vec3 color = texel.a > 0.0 ? noirColorOf(texel) : vec3(1.0);
      if (dot(color - pixel.color, vec3(1.0)) > 0.0) pixel.color = color;
    }
    return float(noirLookBeforeInk(pixel).a < NOIR_DARK_LEVEL);
  }
#endif

vec4 noirConvert(vec4 texel, vec2 uv) {
  mat3x4 view = noirViewAt(uv);
  vec3 original = noirColorOf(texel);
  NoirPixel pixel = noirPixelOf(original);
  float alpha = texel.a;
  vec2 ownUV = uv;
  #if NOIR_CELLS
    // Every pixel of a dither cell takes its values from the cell's middle pixel, so that the cell has one colour.
    if (noirPass.cellSize > 1.0) {
      vec2 position = (0.5 * (uv * view[1].xy + view[1].zw) + 0.5) * view[2].xy;
      vec2 middle = floor((floor(position / noirPass.cellSize) + 0.5) * noirPass.cellSize) + 0.5;
      uv = noirInside(uv + (middle - position) / noirPass.size, view[0]);
      vec4 cell = noirInputAt(uv);
      pixel.color = noirColorOf(cell);
      alpha = cell.a;
    }
  #endif
  pixel.position = uv * view[1].xy + view[1].zw;
  pixel.frameSize = view[2].xy;
  #if NOIR_HAS_BLUR
    // Staying one blur texel inside the view keeps the filter from reading another view.
    vec2 blurTexel = noirBlur.downscale / noirPass.size;
    vec2 inside = min(max(uv, view[0].xy + blurTexel), view[0].zw - blurTexel);
    pixel.blurred = noirFetch(noirBlurred, inside * noirBlur.toBlurUV.xy + noirBlur.toBlurUV.zw);
    #if NOIR_HAS_BYTE_BLUR
      pixel.blurred.xy = vec2(pixel.blurred.x - 0.5, 0.25 * pixel.blurred.y);
    #endif
  #endif
  #if NOIR_HAS_OUTLINES
    // A line is opaque, even over a transparent pixel.
    vec2 distanceUV = uv * noirPass.toDistanceUV;
    float ink = noirUnpackInk(noirFetch(noirDistanceMap, distanceUV));
    if (noirPass.ghostLines > 0.0) ink = max(ink, noirPass.ghostLines * noirUnpackInk(noirFetch(noirGhostMap, distanceUV)));
    ink *= noirPass.outline;
    alpha += ink * max(1.0 - alpha, 0.0);
    pixel.line = ink / noirSafeAlpha(alpha);
  #endif
  #if NOIR_HAS_INVERT
    if (ink * noirPass.invertDistance > 0.0) pixel.invertedLine = pixel.line * noirIsDarkAround(pixel, uv, view[0]);
    pixel.line -= pixel.invertedLine;
  #endif
  // Any colour where alpha is 0 is additive light.
  pixel.white = float(alpha > 0.0);

  vec3 result = noirLook(pixel).rgb;
  // A premultiplied colour must not exceed its alpha.
  if (alpha < 1.0) result = min(result, noirCeiling(pixel.color));
  #if NOIR_HAS_ORIGINAL
    if (noirPass.intensity < 1.0) original = noirColorOf(min(noirFinite(noirFetch(noirOriginal, ownUV)), noirMaxValue));
  #endif
  float weight = noirPass.intensity;
  if (alpha != texel.a) {
    float added = weight * alpha;
    alpha = mix(texel.a, alpha, weight);
    weight = added / max(alpha, 1e-6);
  }
  result = noirBlend(original, result, weight);
  // The result is stored as the input was, unless it goes to the screen.
  if (NOIR_HAS_TO_SCREEN == 0) result = noirToBuffer(NOIR_HAS_LINEAR == 1 ? noirToLinear(result) : result);
  return vec4(result * noirPremultiplier(alpha), alpha);
}
