// Follows the vertex shader of an instanced or batched mesh, whose main is renamed noirUserMain.
// NOIR_INSTANCE is the instance's index.

uniform highp sampler2D noirInstances;
uniform highp int noirInstanceCount;
flat out highp float vNoirInstance;

void main(void) {
  highp int noirIndex = NOIR_INSTANCE;
  vNoirInstance = 1.0;
  if (noirIndex < noirInstanceCount) {
    highp int noirRow = int(NOIR_INSTANCE_ROW);
    vNoirInstance = texelFetch(noirInstances, ivec2(noirIndex % noirRow, noirIndex / noirRow), 0).r;
  }
  noirUserMain();
}
