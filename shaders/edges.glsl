// Finds silhouettes and creases in a pass's depth. src/core/passes/edges.ts explains noirEdges.

uniform highp sampler2D noirDepth;

float noirHeightOf(float depth) {
  if (noirEdges.logarithm.x > 0.0) return 1.0 / max(exp2(depth * noirEdges.logarithm.x) - noirEdges.logarithm.y, 1e-9);
  return depth * noirEdges.toHeight.x + noirEdges.toHeight.y;
}

float noirHeightAt(vec2 position) {
  return noirHeightOf(texelFetch(noirDepth, ivec2(position), 0).r);
}

// How much the slope changes, from the rises of two stretches that are `pixels` long. `here` holds this pixel's height,
// its width in heights, and what rounding may add.
float noirBend(vec2 rises, float pixels, vec3 here) {
  float run = here.y * pixels;
  // The same angle changes a steep slope by more.
  float slope = rises.x * rises.y > 0.0 ? min(abs(rises.x), abs(rises.y)) / run : 0.0;
  return (abs(rises.y - rises.x) - here.z) / (run * (1.0 + slope * slope));
}

// From 0 to 1.
float noirEdgeAlong(vec2 position, vec2 offset, vec3 here, vec4 bounds) {
  // The view's own border is no edge.
  if (any(lessThan(position - abs(offset), bounds.xy)) || any(greaterThan(position + abs(offset), bounds.zw))) return 0.0;
  float before = noirHeightAt(position - offset);
  float after = noirHeightAt(position + offset);
  float bend = noirBend(vec2(here.x - before, after - here.x), length(offset), here);
  if (bend * length(offset) > NOIR_HINT) {
    // A crease near either end bends the whole stretch little. The slopes at the ends show it, so its line is as wide as any.
    vec2 inner = offset - sign(offset);
    vec2 rises = vec2(noirHeightAt(position - inner) - before, after - noirHeightAt(position + inner));
    bend = max(bend, noirBend(rises, length(sign(offset)), here));
  }
  return smoothstep(NOIR_CREASE_START, NOIR_CREASE_END, bend);
}

float noirEdge(vec2 uv, vec4 view) {
  vec2 position = floor(uv * noirPass.size) + 0.5;
  vec4 bounds = view * noirPass.size.xyxy;
  float depth = texelFetch(noirDepth, ivec2(position), 0).r;
  float height = noirHeightOf(depth);
  float width = max(abs(height) * noirEdges.pixelWidth.x + noirEdges.pixelWidth.y, 1e-12);
  vec2 reach = noirEdges.reach;
  // Most pixels lie on a smooth face, which four neighbours show.
  float across = noirHeightAt(position - vec2(reach.x, 0.0)) + noirHeightAt(position + vec2(reach.x, 0.0));
  float up = noirHeightAt(position - vec2(0.0, reach.x)) + noirHeightAt(position + vec2(0.0, reach.x));
  if (max(abs(across - 2.0 * height), abs(up - 2.0 * height)) < NOIR_HINT * width) return 0.0;

  vec3 here = vec3(height, width, abs(noirHeightOf(depth + 2.4e-7) - height));
  float count = noirEdgeAlong(position, vec2(reach.x, 0.0), here, bounds) +
    noirEdgeAlong(position, vec2(0.0, reach.x), here, bounds) +
    noirEdgeAlong(position, reach.yy, here, bounds) +
    noirEdgeAlong(position, vec2(reach.y, -reach.y), here, bounds);
  // A pixel that sees the edge one way alone lies on the line's rim.
  return min(0.5 * count, 1.0);
}
