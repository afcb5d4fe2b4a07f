// Follows the line through each edge sample. A sample on too short a line is a speck, and is dropped. The others get the
// mean position and weight of their neighbours on the line, which smooths its stair steps and its changes of width.

// Moves to the next sample in a direction, which may be one texel to either side. Returns it, or zeros if the line ends.
// All three texels are read at once, because a GPU would otherwise wait for each in turn.
NoirEdges noirAdvance(inout ivec2 texel, ivec2 direction, NoirEdges last) {
  texel += direction;
  ivec2 side = abs(direction.yx);
  vec4 straight = texelFetch(noirSource, texel, 0);
  vec4 above = texelFetch(noirSource, texel + side, 0);
  vec4 below = texelFetch(noirSource, texel - side, 0);
  int turn = noirUnpackEdges(straight).strength > 0.0 ? 0 : noirUnpackEdges(above).strength > 0.0 ? 1 : -1;
  texel += turn * side;
  return noirUnpackEdges(sign(last.strength) * (turn == 0 ? straight : turn > 0 ? above : below));
}

// Traces across one axis. Returns the smoothed position of the sample on that axis, the line's length and its mean weight.
vec3 noirTrace(ivec2 start, ivec2 axis, NoirEdges own) {
  ivec2 ahead = start;
  ivec2 behind = start;
  NoirEdges next = own;
  NoirEdges previous = own;
  float size = 1.0;
  float weights = own.weight;
  float position = dot(own.positions, vec2(axis));
  vec2 sum = vec2(position, 1.0);
  while (size < noirOutlines.minLength && next.strength + previous.strength > 0.0) {
    next = noirAdvance(ahead, axis.yx, next);
    previous = noirAdvance(behind, -axis.yx, previous);
    size += sign(next.strength) + sign(previous.strength);
    weights += next.weight + previous.weight;
    vec2 positions = vec2(dot(next.positions, vec2(axis)), dot(previous.positions, vec2(axis)));
    // Neighbours count only in pairs, or the end of a line would be pulled aside.
    if (positions.x * positions.y > 0.0) sum += vec2(positions.x + positions.y + dot(vec2(ahead + behind - 2 * start), vec2(axis)), 2.0);
  }
  return vec3(sign(position) * clamp(sum.x / sum.y, NOIR_MIN_POSITION, 1.0), size, weights / size);
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  NoirEdges own = noirUnpackEdges(texelFetch(noirSource, texel, 0));
  vec3 x = noirTrace(texel, ivec2(1, 0), own);
  vec3 y = noirTrace(texel, ivec2(0, 1), own);
  vec3 longer = x.y + sign(x.x) > y.y + sign(y.x) ? x : y;
  float least = longer.z > NOIR_KEPT_WEIGHT ? NOIR_PINHOLE_LENGTH : noirOutlines.minLength;
  if (max(x.y, y.y) < least) discard;
  fragColor = noirPackEdges(NoirEdges(vec2(x.x, y.x), own.strength, longer.z));
}
