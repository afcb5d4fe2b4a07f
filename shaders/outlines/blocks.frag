// Merges the edge samples in each block of texels into one, for an SVG. The result is opaque, so that a canvas can carry it.

void main() {
  vec2 corner = floor(gl_FragCoord.xy) * NOIR_BLOCK_SIDE;
  // The sums of the samples' x, y and weight, and their number.
  vec4 sum = vec4(0.0);
  for (float y = 0.0; y < NOIR_BLOCK_SIDE; y++) {
    for (float x = 0.0; x < NOIR_BLOCK_SIDE; x++) {
      NoirEdges edges = noirUnpackEdges(texelFetch(noirSource, ivec2(corner + vec2(x, y)), 0));
      float count = dot(sign(edges.positions), vec2(1.0));
      vec2 positions = count * (vec2(x, y) + 0.5) + edges.positions;
      sum += step(NOIR_MIN_TRACED_STRENGTH, edges.strength) * vec4(positions, count * edges.weight, count);
    }
  }
  vec3 mean = sum.xyz / max(sum.w, 1.0);
  fragColor = noirPackBlock(vec2(mean.x, NOIR_BLOCK_SIDE - mean.y), mean.z, sign(sum.w));
}
