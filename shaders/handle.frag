// Goes before any fragment shader, whose main then runs between noirBefore and noirAfter.
// src/core/handles/DrawState.ts explains noirDraw.

uniform vec4 noirDraw;
float noirIntensity;

#if NOIR_HAS_INSTANCES
  NOIR_IN float noirInstanceIntensity;
#endif

// A discard in the user's code would spoil the derivatives.
void noirBefore() {
  noirIntensity = noirDraw.x;
  #if NOIR_HAS_INSTANCES
    // Interpolation can leave a 0 or a 1 slightly off.
    noirIntensity = clamp(noirIntensity * noirInstanceIntensity * 1.00002 - 0.00001, 0.0, 1.0);
  #endif
  #if NOIR_HAS_REGION
    noirIntensity *= noirRegionShare();
  #endif
}

// From what the shader put out to what the screen shows.
vec3 noirShown(vec3 color) {
  color = clamp(noirToScreen(color), 0.0, NOIR_MAX_VALUE);
  return NOIR_IS_LINEAR ? noirToSRGB(color) : color;
}

vec3 noirConvert(vec3 color, float white) {
  NoirPixel pixel = noirPixelOf(color);
  pixel.white = white;
  #if NOIR_HAS_PLACE
    pixel.position = gl_FragCoord.xy * noirView.toFrame.xy + noirView.toFrame.zw;
  #endif
  pixel.frameSize = noirView.frameSize;
  return noirBlend(color, noirLook(pixel).rgb, noirIntensity);
}

vec4 noirAfter(vec4 original) {
  if (noirIntensity <= 0.0) return original;
  float alpha = NOIR_IS_PREMULTIPLIED ? noirSafeAlpha(original.a) : 1.0;
  float white = NOIR_IS_PREMULTIPLIED && original.a <= 0.0 ? 0.0 : noirDraw.z;
  vec3 color = noirConvert(noirShown(original.rgb / alpha), white);
  #if NOIR_SHOWS_INNER_RENDER
    // What lies behind has been converted already, so this takes the second conversion back.
    vec3 behind = noirShown(noirBehind.rgb);
    color = max(color + noirBehind.a * (behind - noirConvert(behind, white)), 0.0);
  #endif
  if (NOIR_IS_LINEAR) color = noirToLinear(color);
  return vec4(noirToBuffer(min(color, NOIR_MAX_VALUE)) * alpha, original.a);
}
