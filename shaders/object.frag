// Follows any fragment shader, whose main is renamed noirUserMain. NOIR_OUTPUT is its colour output.
// The destination is a uniform, since three gives a raw shader one program for all of them.

uniform vec4 noirObjectFormula;
// x: intensity. y: the largest value that the destination holds. z: 1 if it is linear. w: 1 if premultiplied.
// y is 0 in the usual case, which must stay nearly free: a blend of straight, encoded values from 0 to 1.
uniform vec4 noirObjectDraw;

#ifdef NOIR_PER_INSTANCE
  flat in float vNoirInstance;
#endif

void main(void) {
  noirUserMain();

  float noirAmount = noirObjectDraw.x;
  #ifdef NOIR_PER_INSTANCE
    noirAmount *= vNoirInstance;
  #endif

  if (noirObjectDraw.y == 0.0) {
    vec4 noirBlend = vec4(noirObjectFormula.xyz, NOIR_BLEND);
    NOIR_OUTPUT.rgb = noirFade(clamp(NOIR_OUTPUT.rgb, 0.0, 1.0), noirBlend, noirAmount);
  } else if (noirAmount > 0.0) {
    float noirAlpha = noirObjectDraw.w * NOIR_OUTPUT.a > 0.0 ? NOIR_OUTPUT.a : 1.0;
    vec3 noirRgb = clamp(NOIR_OUTPUT.rgb, 0.0, noirObjectDraw.y) / noirAlpha;
    if (noirObjectDraw.z > 0.0) noirRgb = noirEncode(noirRgb);
    noirRgb = noirFade(noirRgb, noirObjectFormula, noirAmount);
    if (noirObjectDraw.z > 0.0) noirRgb = noirDecode(noirRgb);
    NOIR_OUTPUT.rgb = noirRgb * noirAlpha;
  }
}
