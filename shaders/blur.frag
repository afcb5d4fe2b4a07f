// Blurs the small copy of the frame along one axis, with three Gaussians at once, without crossing into another view.

uniform vec2 noirDirection;

// In WebGL, a fetch past the edge is harmless.
vec4 noirTexelAt(float offset) {
  return texelFetch(noirSource, ivec2(gl_FragCoord.xy + offset * noirDirection), 0);
}

void main() {
  vec2 blurTexel = noirBlur.downscale / noirPass.size;
  vec4 bounds = noirViewAt(gl_FragCoord.xy * blurTexel)[0] / blurTexel.xyxy;
  // The number of texels before and after this one within its view. A texel outside every view keeps its own value.
  vec2 neighbors = vec2(dot(gl_FragCoord.xy - bounds.xy, noirDirection), dot(bounds.zw - gl_FragCoord.xy, noirDirection));
  neighbors = vec2(floor(neighbors.x), ceil(neighbors.y) - 1.0);
  float radius = floor(3.0 * noirBrightest(noirBlur.deviations));
  vec3 falloff = -0.5 / (noirBlur.deviations * noirBlur.deviations);

  vec4 total = vec4(1.0 - NOIR_GAUSSIAN_TAIL);
  vec4 sum = total * noirTexelAt(0.0);
  for (float offset = 1.0; offset <= radius; offset++) {
    vec4 weights = max(exp(offset * offset * falloff) - NOIR_GAUSSIAN_TAIL, 0.0).xxyz;
    vec2 isInside = step(offset, neighbors);
    sum += weights * (isInside.x * noirTexelAt(-offset) + isInside.y * noirTexelAt(offset));
    total += weights * (isInside.x + isInside.y);
  }
  fragColor = sum / total;
}
