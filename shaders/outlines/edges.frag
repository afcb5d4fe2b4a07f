// Marks the silhouettes and creases between each pixel of the depth target and its next neighbours in x and in y.
// Red and green give each mark's position between the two pixels, or 0 for none. Blue is the strength that fog leaves.
// Alpha is 1 for a clear silhouette. src/core/outlines/Outlines.ts describes noirEdges.

float noirHeightOf(float depth) {
  #if NOIR_HAS_LOGARITHMIC_DEPTH
    vec3 logarithm = noirEdges.logarithm;
    if (logarithm.x > 0.0) return 1.0 / max(logarithm.y * exp2(depth * logarithm.x) - logarithm.z, 1e-9);
  #endif
  return (depth - noirEdges.toHeight.x) * noirEdges.toHeight.y;
}

float noirDepthAt(ivec2 pixel) {
  return texelFetch(noirSource, pixel, 0).r;
}

// The differences in height between five pixels in a line, of which `pixel` is the middle one.
vec4 noirSlopesAround(ivec2 pixel, ivec2 axis) {
  vec4 heights;
  for (int i = 0; i < 4; i++) heights[i] = noirHeightOf(noirDepthAt(pixel + (i - 2) * axis));
  return vec4(heights.yzw, noirHeightOf(noirDepthAt(pixel + 2 * axis))) - heights;
}

// The view-space normal of a pixel's face. `w` is its uncertainty, from rounding and from faces too small to measure.
vec4 noirFaceAt(ivec2 pixel, float height, float error) {
  vec4 across = noirSlopesAround(pixel, ivec2(1, 0));
  vec4 up = noirSlopesAround(pixel, ivec2(0, 1));
  // The flattest of the four quadrants around the pixel lies on the pixel's own face. This keeps its slopes and its bend.
  vec3 flattest = vec3(0.0, 0.0, 1e30);
  for (int i = 0; i < 4; i++) {
    ivec2 side = ivec2(i % 2, i / 2) * 2 - 1;
    vec2 x = side.x < 0 ? across.yx : across.zw;
    vec2 y = side.y < 0 ? up.yx : up.zw;
    float twist = noirHeightOf(noirDepthAt(pixel + side)) - height - dot(vec2(x.x, y.x), vec2(side));
    float bend = abs(x.x - x.y) + abs(y.x - y.y) + abs(twist);
    // On a crease two quadrants tie. If rounding chose between them, the marks would zigzag and the line would break.
    if (bend + 4.0 * error < flattest.z) flattest = vec3(x.x, y.x, bend);
  }
  vec2 gradient = flattest.xy / noirEdges.toRay.xy;
  vec2 ray = (vec2(pixel) + 0.5) * noirEdges.toRay.xy + noirEdges.toRay.zw;
  vec3 normal = vec3(-gradient, noirEdges.isPerspective > 0.0 ? height - dot(ray, gradient) : 1.0);
  float size = max(length(normal), 1e-18);
  vec2 doubts = vec2(flattest.z, error) / (size * noirEdges.toRay.x);
  return vec4(normal / size, min(doubts.x, NOIR_MAX_ROUGHNESS) + doubts.y);
}

// On a continuous surface, the middle one of three slopes lies between the other two. Otherwise there is a step, and this
// returns its height over the least that is drawn. A steep surface needs a higher step, since a bend changes it by more.
float noirStep(vec3 slopes, float pixelWidth, float error) {
  float jump = abs(slopes.y - clamp(slopes.y, min(slopes.x, slopes.z), max(slopes.x, slopes.z)));
  float steepness = min(abs(slopes.x), abs(slopes.z)) / pixelWidth;
  float least = noirEdges.minStep;
  return (jump - 2.0 * error) / (pixelWidth * (least + steepness * min(least * steepness, 2.0)));
}

// Returns the position of the mark after `pixel`, or 0, and whether it is a clear silhouette.
vec2 noirMark(ivec2 pixel, ivec2 axis, float height, vec4 face, float pixelWidth, float error) {
  vec4 centers = vec4(pixel, pixel + axis) + 0.5;
  if (centers != clamp(centers, noirEdges.frameBounds.xyxy, noirEdges.frameBounds.zwzw)) return vec2(0.0);
  if ((noirDepthAt(pixel) == noirEdges.emptyDepth) != (noirDepthAt(pixel + axis) == noirEdges.emptyDepth)) return vec2(0.5, 1.0);

  vec4 slopes = noirSlopesAround(pixel, axis);
  float rise = noirStep(slopes.yzw, pixelWidth, error);
  if (rise > NOIR_CLEAR_STEP) return vec2(0.5, 1.0);
  // A sliver of a face beside a clear silhouette would only make that line uneven.
  vec3 nextSlopes = noirSlopesAround(pixel + axis, axis).yzw;
  if (max(noirStep(slopes.xyz, pixelWidth, error), noirStep(nextSlopes, pixelWidth, error)) > NOIR_CLEAR_STEP) return vec2(0.0);
  if (rise > 1.0) return vec2(0.5, 0.0);

  vec4 next = noirFaceAt(pixel + axis, height + slopes.z, error);
  if (distance(face.xyz, next.xyz) <= noirEdges.creaseChord + face.w + next.w) return vec2(0.0);
  // The two faces meet where their slopes add up to the difference in height.
  float turn = slopes.y - slopes.w;
  return vec2(turn == 0.0 ? 0.5 : clamp((slopes.z - slopes.w) / turn, 0.01, 1.0), 0.0);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float depth = noirDepthAt(pixel);
  float height = noirHeightOf(depth);
  float pixelWidth = noirEdges.toRay.x * (noirEdges.isPerspective > 0.0 ? max(height, 1e-12) : 1.0);
  vec3 across = noirSlopesAround(pixel, ivec2(1, 0)).yzw;
  vec3 up = noirSlopesAround(pixel, ivec2(0, 1)).yzw;

  // Most pixels are on a smooth surface, where the slopes hardly change.
  vec4 bends = abs(vec4(across.xy - across.yz, up.xy - up.yz));
  fragColor = vec4(0.0);
  if (max(max(bends.x, bends.y), max(bends.z, bends.w)) <= 0.25 * noirEdges.creaseChord * pixelWidth) return;

  // Reversed depth is stored in floats, whose error is relative.
  float error = abs(noirHeightOf(depth + NOIR_DEPTH_ERROR * max(noirEdges.emptyDepth, 4.0 * depth)) - height);
  vec4 face = noirFaceAt(pixel, height, error);
  vec2 x = noirMark(pixel, ivec2(1, 0), height, face, pixelWidth, error);
  vec2 y = noirMark(pixel, ivec2(0, 1), height, face, pixelWidth, error);
  if (x.x + y.x == 0.0) return;

  float nearest = height + max(max(sign(x.x) * across.y, sign(y.x) * up.y), 0.0);
  float viewDepth = noirEdges.isPerspective > 0.0 ? 1.0 / max(nearest, 1e-12) : -nearest;
  float thickness = viewDepth * noirEdges.fog.z;
  float strength = (1.0 - smoothstep(noirEdges.fog.x, noirEdges.fog.y, viewDepth)) * exp(-thickness * thickness);
  fragColor = vec4(x.x, y.x, strength, max(x.y, y.y));
}
