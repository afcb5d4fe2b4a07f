// Finds each pixel's distance to the nearest mark, among the rows around it, and outputs its ink.

void main() {
  vec2 center = gl_FragCoord.xy - noirEdges.origin;
  center.y *= noirEdges.scale;
  float reach = noirEdges.reach;
  float ink = 0.0;
  for (float y = ceil(center.y - reach - 1.75) + 0.5; y < center.y + reach; y++) {
    vec4 row = texelFetch(noirSource, ivec2(center.x, y), 0);
    if (row.a == 0.0) continue;
    vec2 across = reach * (1.0 - row.rg);
    vec2 up = abs(vec2(y, y + row.b + noirEdges.markBias.y) - center.y) - vec2(NOIR_MARK_EXTENT, 0.0);
    vec2 squares = across * across + up * up;
    ink = max(ink, row.a * min((reach - sqrt(min(squares.x, squares.y))) / noirEdges.softness, 1.0));
  }
  fragColor = vec4(ink);
}
