// Outputs the clear colour. The scene's handle then converts it, as it does any surface.

uniform vec4 clearColor;
out vec4 color;

void main() {
  color = clearColor;
}
