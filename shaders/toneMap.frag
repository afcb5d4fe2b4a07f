// Tone maps and encodes a linear frame, with the functions that three adds to a ShaderMaterial.

uniform sampler2D frame;

void main() {
  vec4 texel = texelFetch(frame, ivec2(gl_FragCoord.xy), 0);
  gl_FragColor = linearToOutputTexel(vec4(toneMapping(texel.rgb), texel.a));
}
