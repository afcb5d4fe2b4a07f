// Inserted before the vertex shader of an instanced mesh, or of a mesh with a pattern on its surface. Its functions run
// after main.

#if NOIR_HAS_INSTANCES
  uniform highp sampler2D noirInstances;
  // The varying is not `flat`, because Apple's GPUs emulate that by rewriting the index buffer.
  out float noirInstanceIntensity;

  void noirPassInstance(highp int index) {
    highp int row = int(NOIR_INSTANCE_ROW);
    noirInstanceIntensity = float(index) < noirDraw.instanceCount ? texelFetch(noirInstances, ivec2(index % row, index / row), 0).r : 1.0;
  }
#endif

#if NOIR_HAS_SURFACE
  out vec3 noirSurfacePoint;
  out vec3 noirSurfaceStretch;

  // src/core/handles/surfaceSpace.ts describes noirSurfaceSpace.
  void noirPassSurface(mat4 instance) {
    noirSurfacePoint = position - noirSurfaceSpace.origin;
    vec3 scale = noirSurfaceSpace.scale * vec3(length(instance[0].xyz), length(instance[1].xyz), length(instance[2].xyz));
    // Only the non-uniform part of the scale is kept, so that the pattern grows with the object.
    noirSurfaceStretch = scale / max(max(scale.x, scale.y), max(scale.z, 1e-20));
  }
#endif
