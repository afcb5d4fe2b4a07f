// Applies the look to one texel of a frame, for NoirRenderer, NoirPass and NoirEffect.

#if NOIR_HAS_BLUR
  uniform highp sampler2D noirBlurred;
#endif

#if NOIR_HAS_ORIGINAL
  // With keepObjects the materials have already applied the formula, so a fade reads a second, unconverted frame.
  uniform highp sampler2D noirOriginal;
#endif

vec4 noirConvert(vec4 texel, vec2 uv) {
  mat3x4 view = noirViewAt(uv);
  NoirPixel pixel = noirPixelOf(noirColorOf(texel));
  // Any colour where alpha is 0 is additive light.
  pixel.white = float(texel.a > 0.0);
  pixel.position = uv * view[1].xy + view[1].zw;
  pixel.frameSize = view[2].xy;
  #if NOIR_HAS_BLUR
    // Staying one blur texel inside the view keeps the filter from reading another view.
    vec2 blurTexel = noirBlur.downscale / noirPass.size;
    pixel.blurred = noirFetch(noirBlurred, min(max(uv, view[0].xy + blurTexel), view[0].zw - blurTexel) * noirBlur.toBlurUV);
    #if NOIR_HAS_BYTE_BLUR
      pixel.blurred.xy = vec2(pixel.blurred.x - 0.5, 0.25 * pixel.blurred.y);
    #endif
  #endif
  #if NOIR_HAS_DEPTH
    pixel.edge = noirEdge(uv, view[0]);
  #endif

  vec3 result = noirLook(pixel).rgb;
  // A premultiplied colour must not exceed its alpha.
  if (texel.a < 1.0) result = min(result, noirCeiling(pixel.color));
  #if NOIR_HAS_ORIGINAL
    if (noirPass.intensity < 1.0) pixel.color = noirColorOf(min(noirFinite(noirFetch(noirOriginal, uv)), noirMaxValue));
  #endif
  result = noirBlend(pixel.color, result, noirPass.intensity);
  // The result is stored as the input was, unless it goes to the screen.
  if (NOIR_HAS_TO_SCREEN == 0) result = noirToBuffer(NOIR_HAS_LINEAR == 1 ? noirToLinear(result) : result);
  return vec4(result * noirPremultiplier(texel.a), texel.a);
}
