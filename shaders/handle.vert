// Goes before a vertex shader that draws instances. noirAfter follows its main.

uniform vec4 noirDraw;
uniform highp sampler2D noirInstances;
// Not `flat`, which Apple's GPUs emulate by rewriting the index buffer.
out float noirInstanceIntensity;

void noirAfter(highp int index) {
  highp int row = int(NOIR_INSTANCE_ROW);
  noirInstanceIntensity = float(index) < noirDraw.y ? texelFetch(noirInstances, ivec2(index % row, index / row), 0).r : 1.0;
}
