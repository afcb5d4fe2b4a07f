// Inserted before a material's fragment shader for the G-buffer. src/core/outlines/layouts.ts describes the uniforms.

#if NOIR_USES_VARYINGS
  in vec4 noirVertex;
  in float noirPartNumber;
#else
  // Without varyings to spare, every face is flat, every instance is one part, and the depth buffer gives the view z.
  #define noirVertex vec4(0.0, 0.0, 0.0, (gl_FragCoord.z - noirOutlines.toHeight.x) * noirOutlines.toHeight.y - noirPart.origin.x)
  #define noirPartNumber mod(noirPart.number, NOIR_CODE_COUNT / noirOutlines.strengthLevels)
#endif

vec3 noirFace;

// Finds the world-space normal of the triangle from the slope of its height, which is exact however small the triangle is.
// It runs before the material's code, because a discard there would invalidate the derivatives.
void noirFindFace() {
  bool isPerspective = noirOutlines.isPerspective > 0.0;
  float height = isPerspective ? gl_FragCoord.w : noirVertex.w;
  vec2 slope = vec2(dFdx(height), dFdy(height));
  vec4 toRay = noirOutlines.toRay;
  vec2 gradient = slope * (1.0 / toRay.xy);
  float z = isPerspective ? height - dot(gl_FragCoord.xy * toRay.xy + toRay.zw, gradient) : 1.0;
  noirFace = normalize(z * noirOutlines.back - gradient.x * noirOutlines.right - gradient.y * noirOutlines.up);
}

// Turns the face's normal a little towards the vertex normal. That hides the facets of a surface that is meant to be smooth.
vec3 noirSmoothNormal() {
  float facing = dot(noirVertex.xyz, noirFace);
  vec3 aside = noirVertex.xyz - facing * noirFace;
  return noirFace + aside * (sign(facing) * min(NOIR_SMOOTHING * inversesqrt(dot(aside, aside) + 1e-12), 1.0));
}

float noirUnfogged() {
  float viewDepth = noirOutlines.isPerspective > 0.0 ? 1.0 / gl_FragCoord.w : -noirVertex.w - noirPart.origin.x;
  float thickness = viewDepth * noirOutlines.fog.z;
  return (1.0 - smoothstep(noirOutlines.fog.x, noirOutlines.fog.y, viewDepth)) * exp(-thickness * thickness);
}

vec4 noirGBufferTexel(float alpha) {
  #if NOIR_CUTS_OUT
    if (alpha < NOIR_SOLID_ALPHA) discard;
  #endif
  float strength = noirPart.strength;
  if (noirPart.hasFog > 0.0) strength *= noirUnfogged();
  return noirPackPoint(NoirPoint(noirSmoothNormal(), round(noirPartNumber), strength));
}
