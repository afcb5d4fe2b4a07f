// Follows the line through each mark. A mark on too short a line is a speck, and is dropped. The others are moved to the
// mean position of their neighbours on the line, which smooths its stair steps.

// Moves to the next mark in a direction, which may be one pixel to either side. Returns it, or zeros if the line ends.
// All three pixels are read at once, because a GPU would otherwise wait for each in turn.
vec4 noirAdvance(inout ivec2 pixel, ivec2 direction) {
  pixel += direction;
  ivec2 side = abs(direction.yx);
  vec4 straight = texelFetch(noirSource, pixel, 0);
  vec4 above = texelFetch(noirSource, pixel + side, 0);
  vec4 below = texelFetch(noirSource, pixel - side, 0);
  pixel += side * (straight.b > 0.0 ? 0 : above.b > 0.0 ? 1 : -1);
  return straight.b > 0.0 ? straight : above.b > 0.0 ? above : below;
}

// Returns the smoothed position of a mark of one kind, and the length of its line across that kind's axis.
vec2 noirTrace(ivec2 start, ivec2 axis, float position) {
  ivec2 ahead = start;
  ivec2 behind = start;
  vec4 next = vec4(1.0);
  vec4 previous = vec4(1.0);
  float size = 1.0;
  vec2 sum = vec2(position, 1.0);
  while (size < noirEdges.minLength && next.b + previous.b > 0.0) {
    next = sign(next.b) * noirAdvance(ahead, axis.yx);
    previous = sign(previous.b) * noirAdvance(behind, -axis.yx);
    size += sign(next.b) + sign(previous.b);
    vec2 positions = vec2(dot(next.rg, vec2(axis)), dot(previous.rg, vec2(axis)));
    // Neighbours count only in pairs, or the end of a line would be pulled aside.
    if (positions.x * positions.y > 0.0) sum += vec2(positions.x + positions.y + dot(vec2(ahead + behind - 2 * start), vec2(axis)), 2.0);
  }
  return vec2(sign(position) * clamp(sum.x / sum.y, 0.01, 1.0), size);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 mark = texelFetch(noirSource, pixel, 0);
  fragColor = vec4(0.0);
  if (mark.b == 0.0) return;
  vec2 x = noirTrace(pixel, ivec2(1, 0), mark.r);
  vec2 y = noirTrace(pixel, ivec2(0, 1), mark.g);
  // A clear silhouette may be that of a small object, so it is dropped only if it is a pinhole.
  if (max(x.y, y.y) >= (mark.a > 0.0 ? NOIR_PINHOLE_LENGTH : noirEdges.minLength)) fragColor = vec4(x.x, y.x, mark.ba);
}
