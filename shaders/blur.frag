// Blurs the cells along one axis, under three Gaussians at once, within their own view.

uniform vec2 noirDirection;

// In WebGL, a fetch past the edge is harmless.
vec4 noirCellAt(float offset) {
  return texelFetch(noirSource, ivec2(gl_FragCoord.xy + offset * noirDirection), 0);
}

void main() {
  vec2 cell = noirBlur.cellSize / noirPass.size;
  vec4 bounds = noirViewAt(gl_FragCoord.xy * cell)[0] / cell.xyxy;
  // How many neighbours lie before this cell and after it. One that lies in no view keeps its own value.
  vec2 room = vec2(dot(gl_FragCoord.xy - bounds.xy, noirDirection), dot(bounds.zw - gl_FragCoord.xy, noirDirection));
  room = vec2(floor(room.x), ceil(room.y) - 1.0);
  float radius = floor(3.0 * noirBrightest(noirBlur.deviations));
  vec3 falloff = -0.5 / (noirBlur.deviations * noirBlur.deviations);

  vec4 total = vec4(1.0 - NOIR_GAUSSIAN_TAIL);
  vec4 sum = total * noirCellAt(0.0);
  for (float offset = 1.0; offset <= radius; offset++) {
    vec4 weights = max(exp(offset * offset * falloff) - NOIR_GAUSSIAN_TAIL, 0.0).xxyz;
    vec2 isInside = step(offset, room);
    sum += weights * (isInside.x * noirCellAt(-offset) + isInside.y * noirCellAt(offset));
    total += weights * (isInside.x + isInside.y);
  }
  fragColor = sum / total;
}
