// Finds the edges between each texel of the G-buffer and its next neighbours in x and in y.

uniform highp sampler2D noirDepths;

float noirDepthAt(vec2 offset) {
  return noirFetch(noirDepths, vUv + offset * noirOutlines.texelSize).r;
}

vec3 noirHeightsOf(vec3 depths) {
  #if NOIR_HAS_LOGARITHMIC_DEPTH
    vec3 logarithm = noirOutlines.logarithm;
    if (logarithm.x > 0.0) return 1.0 / max(logarithm.y * exp2(depths * logarithm.x) - logarithm.z, 1e-9);
  #endif
  return (depths - noirOutlines.toHeight.x) * noirOutlines.toHeight.y;
}

// Returns the height of the lowest step that is drawn. A steep surface needs a higher one, since a bend changes it by more.
float noirLeastStep(float steepness) {
  return noirOutlines.minStep + steepness * min(noirOutlines.minStep * steepness, NOIR_MAX_STEP_PER_SLOPE);
}

// On a continuous surface, the middle one of three slopes lies between the other two. Otherwise there is a step, and this
// returns its height over the least that is drawn.
float noirStep(vec3 slopes, float error) {
  float jump = abs(slopes.y - clamp(slopes.y, min(slopes.x, slopes.z), max(slopes.x, slopes.z)));
  return (jump - 2.0 * error) / noirLeastStep(min(abs(slopes.x), abs(slopes.z)));
}

// Returns the position, the strength and the weight of the edge between this texel and the next one along `axis`, or zeros.
vec3 noirEdge(vec2 axis, vec2 depths, NoirPoint own, NoirPoint next, float toTexels, float error) {
  vec4 centers = gl_FragCoord.xyxy + vec4(0.0, 0.0, axis);
  if (centers != clamp(centers, noirOutlines.frameBounds.xyxy, noirOutlines.frameBounds.zwzw)) return vec3(0.0);
  bvec2 isEmpty = equal(depths, vec2(noirOutlines.emptyDepth));
  if (any(isEmpty)) return all(isEmpty) ? vec3(0.0) : vec3(0.5, isEmpty.x ? next.strength : own.strength, 1.0);

  // The three slopes between four texels, in texel widths. The boundary is the middle one.
  vec3 near = noirHeightsOf(vec3(noirDepthAt(-axis), depths));
  float after = noirHeightsOf(vec3(noirDepthAt(2.0 * axis))).x;
  vec3 slopes = (vec3(near.yz, after) - near) * toTexels;
  float rise = noirStep(slopes, error);

  bool endsSelection = min(own.strength, next.strength) == 0.0;
  bool isJoint = own.part != next.part && (noirOutlines.drawsParts > 0.0 || endsSelection);
  // Creases are dropped on the last facets before a surface turns away, where they would make its silhouette uneven.
  bool isGrazing = slopes.x * slopes.z > 0.0 && min(abs(slopes.x), abs(slopes.z)) > NOIR_GRAZING_SLOPE;
  bool isCrease = dot(own.normal, next.normal) < noirOutlines.creaseCosine && !isGrazing;
  if (rise <= 1.0 && !isJoint && !isCrease) return vec3(0.0);

  // An edge right beside a clear silhouette is dropped, since a sliver of a face there would make the line uneven.
  vec2 beyond = noirHeightsOf(vec2(noirDepthAt(-2.0 * axis), noirDepthAt(3.0 * axis)).xyy).xy;
  vec2 outer = vec2(near.x - beyond.x, beyond.y - after) * toTexels;
  float riseBeside = max(noirStep(vec3(outer.x, slopes.xy), error), noirStep(vec3(slopes.yz, outer.y), error));
  if (rise <= NOIR_CLEAR_STEP && riseBeside > NOIR_CLEAR_STEP) return vec3(0.0);

  // The weight depends on the drop across all six texels, so a sliver does not change it, and a narrow slit stays light.
  float drop = abs(beyond.y - beyond.x) * toTexels - 5.0 * min(abs(outer.x), abs(outer.y));
  float weight = clamp((drop - NOIR_CLEAR_STEP) / noirOutlines.fullStep, 0.0, 1.0);
  // A step belongs to the nearer surface, so a mesh that is not outlined gets no line where it hides one that is.
  if (rise > 1.0) return vec3(0.5, slopes.y > 0.5 * (slopes.x + slopes.z) ? next.strength : own.strength, weight);

  // Two faces meet where their slopes add up to the difference in height.
  float turn = slopes.x - slopes.z;
  bool isPlaced = abs(turn) > NOIR_MIN_TURN + NOIR_TURN_ERRORS * error;
  return vec3(isPlaced ? clamp((slopes.y - slopes.z) / turn, NOIR_MIN_POSITION, 1.0) : 0.5, max(own.strength, next.strength), weight);
}

void main() {
  // Until an edge is likely, texels are read by UV. That is faster than by integer coordinates or offsets.
  vec2 rightUV = vUv + vec2(noirOutlines.texelSize.x, 0.0);
  vec2 aboveUV = vUv + vec2(0.0, noirOutlines.texelSize.y);
  vec3 depths = vec3(noirFetch(noirDepths, vUv).r, noirFetch(noirDepths, rightUV).r, noirFetch(noirDepths, aboveUV).r);
  vec3 heights = noirHeightsOf(depths);
  vec2 slopes = heights.yz - heights.x;
  // Derivatives give a neighbouring slope without another fetch. The second term is for GPUs that take one per quad.
  vec2 bends = max(abs(vec2(dFdx(slopes.x), dFdy(slopes.y))), abs(slopes - vec2(dFdx(heights.x), dFdy(heights.x))));
  if (depths == vec3(noirOutlines.emptyDepth)) discard;

  vec4 own = noirFetch(noirSource, vUv);
  vec4 right = noirFetch(noirSource, rightUV);
  vec4 above = noirFetch(noirSource, aboveUV);
  float toTexels = 1.0 / (noirOutlines.toRay.x * (noirOutlines.isPerspective > 0.0 ? max(noirBrightest(heights), 1e-12) : 1.0));
  // Most texels are on a smooth surface of one part, where neither the normal nor the slope changes much.
  vec2 steepness = max(abs(slopes) - bends, 0.0) * toTexels;
  bool isSmooth = all(lessThan(bends * toTexels, vec2(noirLeastStep(steepness.x), noirLeastStep(steepness.y))));
  if (isSmooth && noirAreAlike(own, right) && noirAreAlike(own, above)) discard;

  // Reversed depth is stored in floats, whose error is relative.
  float rounded = depths.x + NOIR_DEPTH_ERROR * max(noirOutlines.emptyDepth, NOIR_FLOAT_DEPTH_ERROR * depths.x);
  float error = abs(noirHeightsOf(vec3(rounded)).x - heights.x) * toTexels;
  NoirPoint point = noirUnpackPoint(own);
  vec3 inX = noirEdge(vec2(1.0, 0.0), depths.xy, point, noirUnpackPoint(right), toTexels, error);
  vec3 inY = noirEdge(vec2(0.0, 1.0), depths.xz, point, noirUnpackPoint(above), toTexels, error);
  if (inX.y + inY.y == 0.0) discard;
  inX *= sign(inX.y);
  inY *= sign(inY.y);
  fragColor = noirPackEdges(NoirEdges(vec2(inX.x, inY.x), max(inX.y, inY.y), max(inX.z, inY.z)));
}
