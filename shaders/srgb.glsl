// The sRGB transfer curve, for values of 0 and up. It continues past 1, so HDR values keep their order.
// Like formulas.glsl, this must stay valid in GLSL ES 1.00: it is added to users' raw shaders.

float noirEncode(float light) {
  float curve = (1.0 + NOIR_OFFSET) * pow(light, 1.0 / NOIR_GAMMA) - NOIR_OFFSET;
  return light > NOIR_TOE_END / NOIR_TOE_SLOPE ? curve : light * NOIR_TOE_SLOPE;
}

float noirDecode(float encoded) {
  float curve = pow(encoded * (1.0 / (1.0 + NOIR_OFFSET)) + NOIR_OFFSET / (1.0 + NOIR_OFFSET), NOIR_GAMMA);
  return encoded > NOIR_TOE_END ? curve : encoded * (1.0 / NOIR_TOE_SLOPE);
}

vec3 noirEncode(vec3 light) {
  return vec3(noirEncode(light.r), noirEncode(light.g), noirEncode(light.b));
}

vec3 noirDecode(vec3 encoded) {
  return vec3(noirDecode(encoded.r), noirDecode(encoded.g), noirDecode(encoded.b));
}
