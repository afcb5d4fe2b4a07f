// GreyscaleMaterial under its own light: the port. As in Direct3D 9, the arithmetic is on sRGB values.

#include <common>
#include <dithering_pars_fragment>
#include <color_pars_fragment>
#include <uv_pars_fragment>
#include <map_pars_fragment>
#include <alphatest_pars_fragment>
#include <alphahash_pars_fragment>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
#include <clipping_planes_pars_fragment>

uniform vec3 sRGBColor;
uniform float opacity;
uniform float lightPower;
uniform float lightAmbient;
// World space; unit length or zero.
uniform vec3 toLight;

in vec3 vWorldNormal;
in vec3 vViewPoint;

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

void main() {
  // three's chunks work on this name. It gathers the alpha and the vertex colours, which are linear.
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
  #include <alphatest_fragment>
  #include <alphahash_fragment>

  vec3 outgoingLight = base * (diffuse + lightAmbient);
  #ifdef TONE_MAPPING
    outgoingLight = noirToSRGB(max(toneMapping(noirToLinear(outgoingLight)), 0.0));
  #endif
  outgoingLight = min(toGrey(outgoingLight), maxValue);

  #include <opaque_fragment>
  gl_FragColor.rgb = sRGBToOutput(outgoingLight);
  #include <fog_fragment>
  #include <premultiplied_alpha_fragment>
  #include <dithering_fragment>
}
