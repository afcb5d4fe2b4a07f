// What the full-screen draws share.

uniform sampler2D noirSource;
// A uniform, since a change within a step may widen the source, and must not compile.
uniform bool noirIsFloatSource;
uniform float noirMaxValue;

in vec2 vUv;
out vec4 fragColor;

vec4 noirReadSource() {
  vec4 texel = noirFetch(noirSource, vUv);
  if (noirIsFloatSource) texel = min(noirRepair(texel, noirSource, vUv), noirMaxValue);
  return texel;
}
