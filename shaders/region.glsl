// A pixel's share of a handle's region, 0 to 1. src/core/regions explains the uniforms.

// The place in xyz, and its depth in w.
NOIR_IN vec4 vNoirPlace;
uniform vec4 noirShapes[3 * NOIR_MAX_SHAPES];
// A scale and an offset, from gl_FragCoord to normalised device coordinates.
uniform vec4 noirToDevice;

#ifdef NOIR_MASK
  uniform sampler2D noirMask;

  float noirMaskShare(NoirRegion region, vec3 place) {
    vec3 uv = vec3(place.xz * region.toMask.xy + region.toMask.zw, 1.0);
    float share = NOIR_TEXTURE(noirMask, vec2(dot(region.mapU, uv), dot(region.mapV, uv))).r;
    return uv == clamp(uv, 0.0, 1.0) ? clamp(share, 0.0, 1.0) : 0.0;
  }
#endif

float noirToSphere(vec4 sphere, vec3 place) {
  return distance(place, sphere.xyz) - sphere.w;
}

// The signed distance to the nearest shape. The loops have fixed bounds, so that they can be unrolled.
float noirDistance(NoirRegion region, vec3 place) {
  // One sphere is the usual region.
  float nearest = noirToSphere(noirShapes[0], place);
  if (region.hasMore == 0.0) return nearest;

  // The others go in groups, since a test for each would cost more than the spare ones do.
  if (region.sphereCount > 1.0) {
    for (int i = 1; i < 4; i++) nearest = min(nearest, noirToSphere(noirShapes[i], place));
    if (region.sphereCount > 4.0) {
      for (int i = 4; i < NOIR_MAX_SHAPES; i++) nearest = min(nearest, noirToSphere(noirShapes[i], place));
    }
  }

  for (int i = 0; i < NOIR_MAX_SHAPES; i++) {
    if (float(i) >= region.otherCount) break;
    vec4 first = noirShapes[NOIR_MAX_SHAPES + 2 * i];
    vec4 second = noirShapes[NOIR_MAX_SHAPES + 2 * i + 1];
    vec3 outside = max(first.xyz - place, place - second.xyz);
    float toBox = length(max(outside, 0.0)) + min(noirBrightest(outside), 0.0);
    nearest = min(nearest, second.w > 0.0 ? toBox : dot(first.xyz, place) + first.w);
  }
  return nearest;
}

float noirRegionShare() {
  NoirRegion region = noirReadRegion();
  vec3 place = vNoirPlace.xyz;
  float clipW = noirIsPerspective > 0.0 ? vNoirPlace.w : 1.0;
  #ifdef NOIR_POINTS
    // All pixels of a point have one vertex.
    place = noirPlaceOf(region, clipW * (gl_FragCoord.xy * noirToDevice.xy + noirToDevice.zw), vNoirPlace.w);
  #endif

  float gap = noirDistance(region, place);
  #if __VERSION__ >= 300
    float pixelSize = fwidth(gap);
  #else
    float pixelSize = clipW * noirToDevice.x * length(vec3(region.placeX.x, region.placeY.x, region.placeZ.x));
  #endif
  // Without the last term, a floor that lies in a shape's face would speckle with rounding errors.
  float width = max(max(region.feather, pixelSize), NOIR_PLACE_ERROR * abs(vNoirPlace.w) + 1e-9);
  float share = smoothstep(-0.5, 0.5, -gap / width);
  #ifdef NOIR_MASK
    if (region.hasMask > 0.0) share = noirMaskShare(region, place);
  #endif
  return abs(region.invert - share);
}
