// The draw of NoirRenderer and NoirPass.

void main() {
  fragColor = noirConvert(noirReadSource(), vUv);
}
