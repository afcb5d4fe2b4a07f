// Finds each texel's signed distance to the border of the nearest line, among the rows around it.

// Returns the distance from the origin to a line segment.
float noirDistanceTo(vec2 start, vec2 end) {
  vec2 along = end - start;
  return length(start + along * clamp(-dot(start, along) / max(dot(along, along), 1e-6), 0.0, 1.0));
}

// Writes a sample's line to fragColor, if it gives more ink than any line before it.
void noirConsider(inout float mostInk, NoirSample found, NoirSample last) {
  // The line runs from the last row's sample to this one. Without that, a thin diagonal would be a row of beads.
  bool isJoined = last.strength > 0.0 && abs(found.offset.x - last.offset.x) < NOIR_MAX_JOIN;
  float radius = noirRadiusOf(found.weight);
  float drawn = max(radius, noirOutlines.minRadius);
  float depth = drawn - noirDistanceTo(isJoined ? last.offset : found.offset, found.offset);
  float strength = found.strength * radius / drawn;
  float ink = strength * min(depth + noirOutlines.padding, 2.0 * noirOutlines.padding);
  if (ink <= mostInk) return;
  mostInk = ink;
  fragColor = noirPackDistance(depth, strength);
}

void main() {
  vec2 uv = vUv * noirOutlines.toColumnsUV.xy + noirOutlines.toColumnsUV.zw;
  vec2 texelStep = vec2(0.0, noirOutlines.texelSize.y);
  fragColor = vec4(0.0);
  if (!noirIsNearLine(uv, texelStep)) return;

  ivec2 texel = noirFirstTexel(uv, texelStep);
  NoirSample last = NoirSample(vec2(0.0), 0.0, 0.0);
  float mostInk = 0.0;
  for (float y = noirOutlines.searchStart; y < noirOutlines.reach; y++, texel.y++) {
    NoirSample found = noirUnpackSample(texelFetch(noirSource, texel, 0));
    found.offset.y += y + noirOutlines.bias.y;
    if (found.strength > 0.0) noirConsider(mostInk, found, last);
    last = found;
  }
}
