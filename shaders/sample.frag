// The adaptive formula's sample of a frame.

void main() {
  vec4 texel = noirReadSource();
  fragColor = vec4(noirColorOf(texel), texel.a);
}
