in vec3 position;
out vec2 vUv;

void main() {
  vUv = 0.5 * position.xy + 0.5;
  // The outlines use the depth test, so the depth must differ from the cleared one, also when depth is reversed.
  gl_Position = vec4(position.xy, 0.5, 1.0);
}
