// A full-screen triangle. It has no attributes, since three uploads those only for objects that are in a scene.

uniform float farDepth;

void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, farDepth, 1.0);
}
