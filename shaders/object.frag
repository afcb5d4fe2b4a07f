// Follows any fragment shader, whose main is renamed noirUserMain. noirGetOutput gives its colour.
// src/core/handles/DrawState.ts explains NoirDraw.

uniform mat4 noirFormula;

#ifdef NOIR_INSTANCE
  NOIR_IN float vNoirInstance;
#endif

// From what the shader put out to sRGB.
vec3 noirToSRGB(NoirDraw draw, vec3 color) {
  color = clamp(color, 0.0, draw.maxValue);
  return NOIR_IS_LINEAR ? noirLinearToSRGB(color) : color;
}

#ifdef NOIR_LOOK
  // What a blended layer leaves as it is must stay so: black under added light, and white under a factor.
  vec3 noirConvert(NoirDraw draw, vec3 color, float alpha) {
    if (draw.neutralLevel == 1.0) return vec3(noirGrey(color, noirFormula));
    bool isAddedLight = draw.neutralLevel == 0.0 || (NOIR_IS_PREMULTIPLIED && alpha <= 0.0);

    // Narrow levels and a kept hue's edge magnify a rounding. This one makes the picture that of a pass.
    if (!NOIR_IS_LINEAR) color = floor(255.0 * color + 0.5) / 255.0;
    NoirLook look = noirReadLook();
    vec2 position = noirPositionAt(look, gl_FragCoord.xy);
    float noise = noirHashNoise(noirGrainCoordinate(look, position));
    return noirApplyLook(look, noirFormula, color, position, noise, vec2(0.0), float(!isAddedLight));
  }
#else
  vec3 noirConvert(NoirDraw draw, vec3 color, float alpha) {
    return vec3(noirGrey(color, noirFormula));
  }
#endif

vec3 noirConvertQuickly(vec3 color) {
  float grey = dot(color, noirFormula[0].xyz);
  #ifdef NOIR_LOOK
    NoirLook look = noirReadLook();
    if (look.tier == NOIR_MONOCHROME) {
      vec2 position = noirPositionAt(look, gl_FragCoord.xy);
      grey = noirMonochrome(look, grey, position, noirHashNoise(noirGrainCoordinate(look, position)));
    }
  #endif
  return vec3(grey);
}

void main(void) {
  NoirDraw draw = noirReadDraw();
  float intensity = draw.intensity;
  #ifdef NOIR_INSTANCE
    // Interpolation can leave a 0 or a 1 slightly off.
    intensity = clamp(intensity * vNoirInstance * 1.00002 - 0.00001, 0.0, 1.0);
  #endif
  #ifdef NOIR_REGION
    // Before the user's code, since a discard there would spoil the derivatives.
    intensity *= noirRegionShare();
  #endif

  noirUserMain();
  vec4 original = noirGetOutput();
  #ifdef NOIR_REGION
    if (intensity <= 0.0) return;
  #endif

  #ifndef NOIR_BEHIND
    if (draw.useFastPath > 0.0) {
      vec3 color = clamp(original.rgb, 0.0, 1.0);
      noirSetOutput(noirBlend(color, noirConvertQuickly(color), intensity));
      return;
    }
  #endif
  if (intensity <= 0.0) return;

  float safeAlpha = NOIR_IS_PREMULTIPLIED ? noirSafeAlpha(original.a) : 1.0;
  vec3 color = noirToSRGB(draw, original.rgb / safeAlpha);
  vec3 result = noirConvert(draw, color, original.a);
  #ifdef NOIR_BEHIND
    // What lies behind has been converted already, so this takes the second conversion back.
    vec3 behind = noirToSRGB(draw, noirBehind.rgb);
    result = max(result + noirBehind.a * (behind - noirConvert(draw, behind, original.a)), 0.0);
  #endif
  color = noirBlend(color, result, intensity);
  if (NOIR_IS_LINEAR) color = noirSRGBToLinear(color);
  noirSetOutput(min(color, draw.maxValue) * safeAlpha);
}
