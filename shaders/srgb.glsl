// The sRGB transfer curve, for values of 0 and up. It continues past 1, so HDR values keep their order.
// All that a handle adds to a material must stay valid in GLSL ES 1.00, for users' raw shaders.

float noirLinearToSRGB(float light) {
  float curve = (1.0 + NOIR_OFFSET) * pow(light, 1.0 / NOIR_GAMMA) - NOIR_OFFSET;
  return light > NOIR_TOE_END / NOIR_TOE_SLOPE ? curve : light * NOIR_TOE_SLOPE;
}

float noirSRGBToLinear(float level) {
  float curve = pow(level * (1.0 / (1.0 + NOIR_OFFSET)) + NOIR_OFFSET / (1.0 + NOIR_OFFSET), NOIR_GAMMA);
  return level > NOIR_TOE_END ? curve : level * (1.0 / NOIR_TOE_SLOPE);
}

// Written out for vectors, which compiles quicker than three calls do.
vec3 noirLinearToSRGB(vec3 light) {
  vec3 curve = (1.0 + NOIR_OFFSET) * pow(light, vec3(1.0 / NOIR_GAMMA)) - NOIR_OFFSET;
  // Past its end, the toe lies above the curve.
  return min(light * NOIR_TOE_SLOPE, max(curve, NOIR_TOE_END));
}

vec3 noirSRGBToLinear(vec3 color) {
  vec3 curve = pow(color * (1.0 / (1.0 + NOIR_OFFSET)) + NOIR_OFFSET / (1.0 + NOIR_OFFSET), vec3(NOIR_GAMMA));
  return mix(color * (1.0 / NOIR_TOE_SLOPE), curve, step(NOIR_TOE_END, color));
}
