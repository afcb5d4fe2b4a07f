// What the full-screen draws share.

uniform sampler2D noirSource;
uniform float noirMaxValue;

in vec2 vUv;
out vec4 fragColor;

vec4 noirReadSource() {
  vec4 texel = noirFetch(noirSource, vUv);
  #if NOIR_HAS_FLOAT_SOURCE
    texel = min(noirRepair(texel, noirSource, vUv), noirMaxValue);
  #endif
  return texel;
}
