// Finds each pixel's distance to the nearest mark, among the rows around it, and outputs its ink.

uniform sampler2D noirBlocks;

void main() {
  vec2 pixel = gl_FragCoord.xy - noirEdges.origin;
  vec2 center = pixel * noirEdges.scale;
  float reach = noirEdges.reach;
  fragColor = vec4(0.0);
  if (texelFetch(noirBlocks, ivec2(center / NOIR_BLOCK_SIZE), 0).r == 0.0) return;
  for (float y = ceil(center.y - reach - 1.75) + 0.5; y < center.y + reach; y++) {
    vec4 row = texelFetch(noirSource, ivec2(pixel.x, y), 0);
    if (row.a == 0.0) continue;
    vec2 across = reach * (1.0 - row.rg);
    vec2 up = abs(vec2(y, y + row.b + noirEdges.markBias.y) - center.y) - vec2(NOIR_MARK_EXTENT, 0.0);
    vec2 squares = across * across + up * up;
    fragColor.r = max(fragColor.r, row.a * min((reach - sqrt(min(squares.x, squares.y))) / noirEdges.softness, 1.0));
  }
}
