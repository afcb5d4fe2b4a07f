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
  // A second fetch slows the shader down even where it is skipped, and only a filtered source needs one.
  if (noirIsFloatSource) texel = min(NOIR_HAS_NEAREST == 1 ? noirFinite(texel) : noirRepair(texel, noirSource, vUv), noirMaxValue);
  return texel;
}
