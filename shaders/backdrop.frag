// The clear colour as the target holds it. The scene's handle then converts it, as it does any surface.

uniform vec4 clearColor;

void main() {
  gl_FragColor = clearColor;
}
