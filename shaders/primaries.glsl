// Converts between the working colour space's primaries and the display's. src/core/Encoding.ts computes the matrices.

#if NOIR_HAS_PRIMARIES
  uniform vec4 noirPrimaries[6];
#endif

vec3 noirToScreen(vec3 light) {
  #if NOIR_HAS_PRIMARIES
    light = max(light * mat3(noirPrimaries[0].xyz, noirPrimaries[1].xyz, noirPrimaries[2].xyz), 0.0);
  #endif
  return light;
}

vec3 noirToBuffer(vec3 light) {
  #if NOIR_HAS_PRIMARIES
    light *= mat3(noirPrimaries[3].xyz, noirPrimaries[4].xyz, noirPrimaries[5].xyz);
  #endif
  return light;
}
