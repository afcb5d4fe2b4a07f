// For each column of the distance map, finds the edge sample in one row of the G-buffer whose line comes nearest. Samples
// are compared by their squared distance less their squared radius, because that order is the same in every other row.

void noirConsider(inout NoirSample nearest, inout float least, float offset, NoirEdges edges) {
  vec2 offsets = offset + noirOutlines.bias.x + vec2(edges.positions.x, 0.0);
  vec2 squares = mix(vec2(1e9), offsets * offsets, greaterThan(edges.positions, vec2(0.0)));
  float radius = noirRadiusOf(edges.weight);
  float power = min(squares.x, squares.y) - radius * radius;
  if (power >= least) return;
  least = power;
  nearest = NoirSample(squares.x < squares.y ? vec2(offsets.x, 0.0) : vec2(offsets.y, edges.positions.y), edges.strength, edges.weight);
}

void main() {
  vec2 uv = vUv * noirOutlines.toRowsUV.xy + noirOutlines.toRowsUV.zw;
  vec2 texelStep = vec2(noirOutlines.texelSize.x, 0.0);
  fragColor = vec4(0.0);
  if (!noirIsNearLine(uv, texelStep)) return;

  ivec2 texel = noirFirstTexel(uv, texelStep);
  NoirSample nearest = NoirSample(vec2(0.0), 0.0, 0.0);
  float least = noirOutlines.reach * noirOutlines.reach - noirOutlines.radii.y * noirOutlines.radii.y;
  for (float start = noirOutlines.searchStart; start < noirOutlines.reach; start += NOIR_CHUNK_LENGTH) {
    for (float i = 0.0; i < NOIR_CHUNK_LENGTH; i++, texel.x++)
      noirConsider(nearest, least, start + i, noirUnpackEdges(texelFetch(noirSource, texel, 0)));
  }
  fragColor = noirPackSample(nearest);
}
