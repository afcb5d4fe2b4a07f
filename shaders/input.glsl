// How a pass takes a pixel from a buffer that it does not own.

// Makes a filtered texel finite and not negative. Filtering spreads NaN and infinity to the neighbours, even
// at a weight of zero, so a bad value is first fetched again unfiltered. Every comparison with NaN is false.
vec4 noirFinite(vec4 texel, sampler2D source, vec2 uv) {
  if (abs(texel.r + texel.g + texel.b + texel.a) < NOIR_HDR_CEILING) return max(texel, 0.0);
  vec4 exact = texelFetch(source, ivec2(uv * vec2(textureSize(source, 0))), 0);
  return mix(vec4(0.0), min(exact, NOIR_HDR_CEILING), greaterThan(exact, vec4(0.0)));
}

// What to un-premultiply by. Additive light can leave colour where alpha is zero, and it must survive.
float noirCoverage(float alpha) {
  return alpha > 0.0 ? alpha : 1.0;
}
