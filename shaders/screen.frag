// The draw of NoirRenderer and NoirPass, and the adaptive formula's sample. Defines describe the two buffers.

uniform sampler2D noirSource;
uniform float noirCeiling;
// Scale in xy and offset in zw, from the source's UV to the frame's -1 to 1.
uniform vec4 noirFrame;

in vec2 vUv;
out vec4 fragColor;

void main() {
  vec4 texel = textureLod(noirSource, vUv, 0.0);
  #if FLOAT_SOURCE
    texel = min(noirFinite(texel, noirSource, vUv), noirCeiling);
  #endif
  float coverage = noirCoverage(texel.a);
  vec3 color = texel.rgb / coverage;
  #if LINEAR_SOURCE
    color = noirEncode(color);
  #endif

  #ifdef SAMPLE
    fragColor = vec4(color, texel.a);
  #else
    color = noirLook(color, vUv * noirFrame.xy + noirFrame.zw, LINEAR_DESTINATION == 1);
    fragColor = vec4(color * coverage, texel.a);
  #endif
}
