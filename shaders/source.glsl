// The input and output of the full-screen draws.

uniform sampler2D noirSource;
// This is a uniform because changing an option's value can switch the source to floats, and that must not compile a
// shader.
uniform bool noirIsFloatSource;
uniform float noirMaxValue;

in vec2 vUv;
out vec4 fragColor;

vec4 noirReadSource() {
  vec4 texel = noirFetch(noirSource, vUv);
  if (noirIsFloatSource) texel = min(noirRepair(texel, noirSource, vUv), noirMaxValue);
  return texel;
}
