// GreyscaleMaterial under its own light. It lights in view space, where three keeps its normals.

#include <common>
#include <batching_pars_vertex>
#include <uv_pars_vertex>
#include <color_pars_vertex>
#include <fog_pars_vertex>
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>

// World space; unit length or zero.
uniform vec3 toLight;

flat out vec3 vToLight;
out vec3 vNormal;
out vec3 vViewPoint;

vec3 unitOrZero(vec3 direction) {
  return direction * inversesqrt(max(dot(direction, direction), 1e-30));
}

void main() {
  #include <uv_vertex>
  #include <color_vertex>
  #include <morphinstance_vertex>
  #include <morphcolor_vertex>
  #include <batching_vertex>
  #include <beginnormal_vertex>
  #include <morphnormal_vertex>
  #include <skinbase_vertex>
  #include <skinnormal_vertex>
  #include <defaultnormal_vertex>
  #include <begin_vertex>
  #include <morphtarget_vertex>
  #include <skinning_vertex>
  #include <project_vertex>
  #include <logdepthbuf_vertex>
  #include <clipping_planes_vertex>
  #include <fog_vertex>

  vToLight = unitOrZero(mat3(viewMatrix) * toLight);
  vNormal = unitOrZero(transformedNormal);
  vViewPoint = mvPosition.xyz;
}
