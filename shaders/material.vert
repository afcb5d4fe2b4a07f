// GreyscaleMaterial under its own light.

#include <common>
#include <batching_pars_vertex>
#include <uv_pars_vertex>
#include <color_pars_vertex>
#include <fog_pars_vertex>
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>
#ifdef USE_NORMALMAP
  #include <normal_pars_vertex>
#endif

out vec3 vWorldNormal;
out vec3 vViewPoint;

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
  #ifdef USE_NORMALMAP
    #include <normal_vertex>
  #endif
  #include <begin_vertex>
  #include <morphtarget_vertex>
  #include <skinning_vertex>
  #include <project_vertex>
  #include <logdepthbuf_vertex>
  #include <clipping_planes_vertex>
  #include <fog_vertex>

  // three's normals are in view space. The transposed view matrix takes them back.
  vec3 worldNormal = transformedNormal * mat3(viewMatrix);
  vWorldNormal = worldNormal * inversesqrt(max(dot(worldNormal, worldNormal), 1e-30));
  vViewPoint = mvPosition.xyz;
}
