// The draw of NoirRenderer and NoirPass.

void main() {
  vec4 texel = noirReadSource();
  fragColor = noirPass(texel, texel, vUv, LINEAR_SOURCE == 1, LINEAR_DESTINATION == 1);
}
