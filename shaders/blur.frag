// Blurs the cells along one axis, under three Gaussians at once, within their own view.

uniform vec2 noirDirection;

void main() {
  NoirLook look = noirReadLook();
  NoirInput source = noirReadInput();
  vec2 cell = source.cellSize / source.size;
  noirSelectView(gl_FragCoord.xy * cell, source, look);
  vec4 bounds = source.bounds / cell.xyxy;
  // A cell that lies in no view has no neighbour, and keeps its own value.
  float first = min(0.0, ceil(dot(bounds.xy - gl_FragCoord.xy, noirDirection)));
  float last = max(0.0, ceil(dot(bounds.zw - gl_FragCoord.xy, noirDirection)) - 1.0);
  float radius = floor(3.0 * noirBrightest(source.deviations));
  vec3 falloff = -0.5 / (source.deviations * source.deviations);

  vec4 sum = vec4(0.0);
  vec4 total = vec4(0.0);
  for (float offset = max(first, -radius); offset <= min(last, radius); offset++) {
    vec4 weights = max(exp(offset * offset * falloff) - NOIR_GAUSSIAN_TAIL, 0.0).xxyz;
    sum += weights * texelFetch(noirSource, ivec2(gl_FragCoord.xy + offset * noirDirection), 0);
    total += weights;
  }
  fragColor = sum / total;
}
