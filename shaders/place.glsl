// A pixel's place in a region's space, from where it is drawn. That needs no knowledge of the user's shader.

uniform highp float noirIsPerspective;

// A perspective camera's w is the exact view depth, where its z has few digits left. An orthographic one has z alone.
vec3 noirPlaceOf(NoirRegion region, vec2 clipXY, float depth) {
  vec4 clip = vec4(clipXY, depth, 1.0);
  return vec3(dot(region.placeX, clip), dot(region.placeY, clip), dot(region.placeZ, clip));
}
