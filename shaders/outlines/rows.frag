// Finds the nearest marks in a row of the edges target. Red and green are the closeness in x of the nearest mark of each
// kind, from 0 at the edge of its reach to 1. Blue is the position in y of the second, and alpha the nearer one's strength.

void main() {
  float center = gl_FragCoord.x * noirEdges.scale;
  float reach = noirEdges.reach;
  fragColor = vec4(0.0);
  for (float x = ceil(center - reach - 1.75) + 0.5; x < center + reach; x++) {
    vec3 mark = texelFetch(noirSource, ivec2(x, gl_FragCoord.y), 0).rgb;
    if (mark.b == 0.0) continue;
    vec2 closeness = (1.0 - abs(vec2(x + mark.r + noirEdges.markBias.x, x) - center) / reach) * step(0.001, mark.rg);
    if (max(closeness.x, closeness.y) > max(fragColor.r, fragColor.g)) fragColor.a = mark.b;
    if (closeness.y > fragColor.g) fragColor.b = mark.g;
    fragColor.rg = max(fragColor.rg, closeness);
  }
}
