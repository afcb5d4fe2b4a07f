// GreyscaleMaterial under its own light: the port. As in Direct3D 9, the arithmetic is on sRGB values.

#include <common>
#include <dithering_pars_fragment>
#include <color_pars_fragment>
#include <uv_pars_fragment>
#include <map_pars_fragment>
#include <alphamap_pars_fragment>
#include <emissivemap_pars_fragment>
#include <alphatest_pars_fragment>
#include <alphahash_pars_fragment>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
#include <clipping_planes_pars_fragment>

uniform vec3 sRGBColor;
// In linear light.
uniform vec3 emissive;
uniform float opacity;
uniform float lightPower;
uniform float lightAmbient;
// The direction to the light in world space, of length 1 or 0.
uniform vec3 toLight;

in vec3 vWorldNormal;
in vec3 vViewPoint;

#ifdef USE_NORMALMAP
#define vViewPosition (-vViewPoint)
#include <normal_pars_fragment>
#include <normalmap_pars_fragment>

vec3 surfaceNormal() {
  #include <normal_fragment_begin>
  #include <normal_fragment_maps>
  return normal * mat3(viewMatrix);
}
#else
vec3 surfaceNormal() {
  #ifndef FLAT_SHADED
    // A geometry without normals reads as zero here, and is shaded flat, as by three's own materials.
    float squaredLength = dot(vWorldNormal, vWorldNormal);
    if (squaredLength > 0.0) {
      #ifdef DOUBLE_SIDED
        if (!gl_FrontFacing) return -vWorldNormal * inversesqrt(squaredLength);
      #endif
      return vWorldNormal * inversesqrt(squaredLength);
    }
  #endif
  return normalize(cross(dFdx(vViewPoint), dFdy(vViewPoint)) * mat3(viewMatrix));
}
#endif

void main() {
  // three's chunks require this variable name. It collects the alpha and the vertex colours, which are linear.
  vec4 diffuseColor = vec4(1.0, 1.0, 1.0, opacity);
  #include <clipping_planes_fragment>
  #include <logdepthbuf_fragment>
  #include <color_fragment>

  vec3 base = sRGBColor;
  #if defined(USE_COLOR) || defined(USE_COLOR_ALPHA)
    base *= noirToSRGB(diffuseColor.rgb);
  #endif
  #ifdef USE_MAP
    vec4 texel = texture(map, vMapUv);
    base *= mapIsSRGB() ? texel.rgb : noirToSRGB(texel.rgb);
    diffuseColor.a *= texel.a;
  #endif
  float diffuse = saturate(dot(toLight, surfaceNormal())) * lightPower;
  #include <alphamap_fragment>
  #include <alphatest_fragment>
  #include <alphahash_fragment>

  vec3 totalEmissiveRadiance = emissive;
  #include <emissivemap_fragment>
  vec3 outgoingLight = base * (diffuse + lightAmbient);
  if (emissive != vec3(0.0)) outgoingLight += noirToSRGB(totalEmissiveRadiance);
  #ifdef TONE_MAPPING
    outgoingLight = noirToSRGB(max(toneMapping(noirToLinear(outgoingLight)), 0.0));
  #endif
  outgoingLight = beforeFog(outgoingLight);

  #include <opaque_fragment>
  #include <fog_fragment>
  gl_FragColor.rgb = greyOutput(afterFog(gl_FragColor.rgb));
  #include <premultiplied_alpha_fragment>
  #include <dithering_fragment>
}
