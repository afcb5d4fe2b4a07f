// Follows a vertex shader, whose main is renamed noirUserMain. NOIR_INSTANCE is the instance's index.

#ifdef NOIR_INSTANCE
  uniform highp sampler2D noirInstances;
  // Not `flat`, which Apple's GPUs emulate by rewriting the index buffer.
  NOIR_OUT float vNoirInstance;
#endif

#ifdef NOIR_REGION
  NOIR_OUT vec4 vNoirPlace;
#endif

void main(void) {
  #ifdef NOIR_INSTANCE
    highp int index = NOIR_INSTANCE;
    highp int row = int(NOIR_INSTANCE_ROW);
    vNoirInstance = 1.0;
    if (float(index) < noirReadDraw().instanceCount) {
      vNoirInstance = texelFetch(noirInstances, ivec2(index % row, index / row), 0).r;
    }
  #endif

  noirUserMain();

  #ifdef NOIR_REGION
    float depth = noirIsPerspective > 0.0 ? gl_Position.w : gl_Position.z;
    vNoirPlace = vec4(noirPlaceOf(noirReadRegion(), gl_Position.xy, depth), depth);
  #endif
}
