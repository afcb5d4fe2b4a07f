// Inserted before a material's fragment shader, whose main then runs between noirBefore and noirAfter.
// src/core/handles/DrawState.ts describes noirDraw, and src/webgl/handles/handleShader.ts inserts the grades.

// The amount of clay at this pixel, for clay.glsl.
float noirClay = 0.0;
// One minus the opacity that the handles give this pixel.
float noirPixelFade = 0.0;

#if NOIR_HAS_SURFACE
  in vec3 noirSurfacePoint;
  in vec3 noirSurfaceStretch;
  NoirSurface noirSurface;
#endif

// Runs before the material's code, because a discard there would invalidate the derivatives.
void noirBefore() {
  NOIR_GRADES_BEFORE;
  vec2 surface = vec2(0.0);
  NOIR_GRADES_SURFACE;
  noirClay = surface.x;
  noirPixelFade = surface.y;
  #if NOIR_HAS_SURFACE
    vec3 point = noirSurfacePoint;
    noirSurface = NoirSurface(noirSurfaceSpace.exists > 0.0, point, dFdx(point), dFdy(point), noirSurfaceStretch);
  #endif
}

// Converts the material's output to the sRGB colour that the display shows.
vec3 noirToDisplay(vec3 color) {
  color = clamp(noirToScreen(color), 0.0, NOIR_MAX_VALUE);
  return NOIR_IS_LINEAR ? noirToSRGB(color) : color;
}

vec3 noirConvert(vec3 color, float white) {
  NoirPixel pixel = noirPixelOf(color);
  pixel.white = white;
  #if NOIR_HAS_FRAG_COORD
    pixel.position = gl_FragCoord.xy * noirView.toFrame.xy + noirView.toFrame.zw;
  #endif
  #if NOIR_HAS_SURFACE
    pixel.surface = noirSurface;
  #endif
  pixel.frameSize = noirView.frameSize;
  NOIR_GRADES_OVER;
  return color;
}

vec4 noirGraded(vec4 original) {
  if (NOIR_GRADES_WEIGHT <= 0.0) return original;
  float alpha = NOIR_IS_PREMULTIPLIED ? noirSafeAlpha(original.a) : 1.0;
  // A fully transparent pixel stays empty, even if it is written without blending.
  float white = original.a <= 0.0 ? 0.0 : noirDraw.white;
  vec3 color = noirConvert(noirToDisplay(original.rgb / alpha), white);
  #if NOIR_SHOWS_INNER_RENDER
    // If the inner render has been converted already, this undoes its second conversion.
    if (noirDraw.showsConverted > 0.0) {
      vec3 behind = noirToDisplay(noirBehind.rgb);
      color = max(color + noirBehind.a * (behind - noirConvert(behind, white)), 0.0);
    }
  #endif
  if (NOIR_IS_LINEAR) color = noirToLinear(color);
  return vec4(noirToBuffer(min(color, NOIR_MAX_VALUE)) * alpha, original.a);
}

vec4 noirAfter(vec4 original) {
  #if NOIR_FADES
    // src/core/ghosts/fades.ts describes noirFade. A discard slows the depth test, and only a fade that varies needs one.
    #if NOIR_FADE_VARIES
      if (noirPixelFade <= noirFade.range.x || noirPixelFade > noirFade.range.y) discard;
    #endif
    vec4 color = noirGraded(vec4(original.rgb, mix(original.a, 1.0, noirFade.isOpaque)));
    return mix(color, vec4(vec3(noirFade.neutral), 0.0), noirPixelFade * vec4(vec3(noirFade.ofColor), noirFade.ofAlpha));
  #else
    return noirGraded(original);
  #endif
}
