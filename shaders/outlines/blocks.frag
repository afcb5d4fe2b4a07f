// Tells whether any mark is within reach of one block of pixels. Most blocks have none, and the two searches skip those.

void main() {
  float radius = ceil(0.5 * NOIR_BLOCK_SIZE + noirEdges.reach) + 1.0;
  vec2 toUV = 1.0 / vec2(textureSize(noirSource, 0));
  float sum = 0.0;
  // Each sample lies on the corner between four pixels, so linear filtering reads them all.
  for (float y = -radius; y <= radius; y += 2.0) {
    for (float x = -radius; x <= radius; x += 2.0) {
      sum += noirFetch(noirSource, (NOIR_BLOCK_SIZE * gl_FragCoord.xy + vec2(x, y)) * toUV).b;
    }
  }
  fragColor = vec4(sign(sum));
}
