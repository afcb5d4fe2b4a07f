// Computes how far a handle's region covers a pixel, from 0 to 1. src/core/regions/PackedRegion.ts describes the
// uniforms. Each NOIR_HAS_… is 1 if the shader includes that kind of region.

uniform vec4 noirRegionSpheres[NOIR_MAX_SHAPES];
uniform vec4 noirRegionPlanar[2 * NOIR_MAX_SHAPES];

float noirRegionToSphere(vec4 sphere, vec3 position) {
  return distance(position, sphere.xyz) - sphere.w;
}

// The signed distance to the nearest shape. The loops have fixed bounds, so that they can be unrolled.
float noirRegionDistance(vec3 position) {
  #if NOIR_HAS_SPHERE || NOIR_HAS_SPHERES
    float nearest = noirRegionToSphere(noirRegionSpheres[0], position);
  #else
    float nearest = NOIR_FAR_AWAY;
  #endif

  #if NOIR_HAS_SPHERES
    // Spheres are tested in groups, since a branch per sphere would cost more than the unused slots do.
    if (noirRegion.sphereCount > 1.0) {
      for (int i = 1; i < 4; i++) nearest = min(nearest, noirRegionToSphere(noirRegionSpheres[i], position));
      if (noirRegion.sphereCount > 4.0) {
        for (int i = 4; i < NOIR_MAX_SHAPES; i++) nearest = min(nearest, noirRegionToSphere(noirRegionSpheres[i], position));
      }
    }
  #endif

  #if NOIR_HAS_PLANAR
    for (int i = 0; i < NOIR_MAX_SHAPES; i++) {
      if (float(i) >= noirRegion.planarCount) break;
      vec4 first = noirRegionPlanar[2 * i];
      vec4 second = noirRegionPlanar[2 * i + 1];
      vec3 outside = max(first.xyz - position, position - second.xyz);
      float toBox = length(max(outside, 0.0)) + min(noirBrightest(outside), 0.0);
      nearest = min(nearest, second.w > 0.0 ? toBox : dot(first.xyz, position) + first.w);
    }
  #endif
  return nearest;
}

#if NOIR_HAS_MASK
  uniform sampler2D noirRegionMask;

  float noirRegionPainted(vec3 position) {
    vec3 uv = vec3(position.xz * noirRegion.toMask.xy + noirRegion.toMask.zw, 1.0);
    float coverage = NOIR_TEXTURE(noirRegionMask, vec2(dot(noirRegion.mapU, uv), dot(noirRegion.mapV, uv))).r;
    return uv == clamp(uv, 0.0, 1.0) ? clamp(coverage, 0.0, 1.0) : 0.0;
  }
#endif

float noirRegionCoverage() {
  vec4 drawn = vec4(gl_FragCoord.xyz, 1.0);
  float depth = 1.0 / gl_FragCoord.w;
  vec3 position = depth * vec3(dot(noirRegion.positionX, drawn), dot(noirRegion.positionY, drawn), dot(noirRegion.positionZ, drawn));

  float signedDistance = noirRegionDistance(position);
  // The edge is at least a pixel wide, or a floor in the plane of a shape's face would show rounding errors.
  float width = max(noirRegion.feather, depth * noirRegion.pixelSize);
  #if __VERSION__ >= 300
    width = max(width, fwidth(signedDistance));
  #endif
  float coverage = smoothstep(-0.5, 0.5, -signedDistance / width);
  #if NOIR_HAS_MASK
    if (noirRegion.hasMask > 0.0) coverage = noirRegionPainted(position);
  #endif
  return abs(noirRegion.invert - coverage);
}
