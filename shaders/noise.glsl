// Grain from -0.5 to 0.5 for a material, which may have no texture unit to spare: a hash at the four corners of
// a grid cell, filtered. It is scaled to the spread of the passes' texture.
float noirHashNoise(vec2 coordinate) {
  vec2 cell = floor(coordinate);
  vec2 within = coordinate - cell;
  // Each side is scattered once, and the square then ties the two axes together. All before the square is exact
  // in floats, so two cells agree on a shared corner however a compiler orders the sums.
  vec4 sides = fract((cell.xxyy + vec4(0.0, 1.0, 0.0, 1.0)) * (vec4(1547.0, 1547.0, 1167.0, 1167.0) / 2048.0));
  sides = sides * vec4(37.0, 37.0, 43.0, 43.0) + 9.0;
  vec4 corners = sides.xyxy + sides.zzww;
  corners = fract(corners * corners);
  vec2 row = mix(corners.xy, corners.zw, within.y);
  return sqrt(0.5) * (mix(row.x, row.y, within.x) - 0.5);
}
