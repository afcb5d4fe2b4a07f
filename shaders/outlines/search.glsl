// The part that the two searches share. `uv` lies between the first two texels that a search reads.

// Tells whether any texel within reach has an edge sample. Most have none, so this reads two with each bilinear fetch.
bool noirIsNearLine(vec2 uv, vec2 texelStep) {
  vec4 sum = vec4(0.0);
  for (float start = noirOutlines.searchStart; start < noirOutlines.reach; start += NOIR_CHUNK_LENGTH) {
    for (float i = 0.0; i < NOIR_CHUNK_LENGTH; i += 2.0) sum += noirFetch(noirSource, uv + i * texelStep);
    uv += NOIR_CHUNK_LENGTH * texelStep;
  }
  return noirUnpackEdges(sum).strength > 0.0;
}

ivec2 noirFirstTexel(vec2 uv, vec2 texelStep) {
  return ivec2((uv - 0.5 * texelStep) * vec2(textureSize(noirSource, 0)));
}
