// Inserted before a material's vertex shader for the G-buffer. src/core/outlines/layouts.ts describes the uniforms.

// The world-space normal, and under an orthographic camera the view z relative to the object's origin.
out vec4 noirVertex;
// The varying is not `flat`, because Apple's GPUs emulate that by rewriting the index buffer.
out float noirPartNumber;
// The view-space normal, of any length.
vec3 noirVertexNormal;

void noirPassVertex(highp int instance) {
  vec3 direction = noirPart.isSmooth * noirVertexNormal / max(length(noirVertexNormal), 1e-18);
  noirVertex.xyz = mat3(noirOutlines.right, noirOutlines.up, noirOutlines.back) * direction;
  noirVertex.w = (gl_Position.z - noirPart.origin.y) * noirOutlines.clipToHeight.x;
  highp int number = int(noirPart.number) + int(NOIR_INSTANCE_STRIDE) * (instance % int(NOIR_CODE_COUNT));
  noirPartNumber = float(number % int(NOIR_CODE_COUNT / noirOutlines.strengthLevels));
}
