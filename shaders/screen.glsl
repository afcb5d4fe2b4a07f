// What the full-screen draws share. FLOAT_SOURCE, LINEAR_SOURCE and LINEAR_DESTINATION are 0 or 1.

uniform sampler2D noirSource;
uniform float noirMaxValue;

in vec2 vUv;
out vec4 fragColor;

vec4 noirReadSource() {
  vec4 texel = textureLod(noirSource, vUv, 0.0);
  #if FLOAT_SOURCE
    texel = min(noirRepair(texel, noirSource, vUv), noirMaxValue);
  #endif
  return texel;
}
