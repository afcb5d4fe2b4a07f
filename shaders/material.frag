// GreyscaleMaterial under its own light: the port. As in Direct3D 9, the arithmetic is on encoded values.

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

uniform vec3 encodedColor;
uniform float opacity;
uniform float lightPower;
uniform float lightAmbient;

flat in vec3 vToLight;
in vec3 vNormal;
in vec3 vViewPoint;

vec3 surfaceNormal() {
  #ifndef FLAT_SHADED
    // A geometry without normals reads as zero here, and is shaded flat, as by three's own materials.
    float squaredLength = dot(vNormal, vNormal);
    if (squaredLength > 0.0) {
      #ifdef DOUBLE_SIDED
        if (!gl_FrontFacing) return -vNormal * inversesqrt(squaredLength);
      #endif
      return vNormal * inversesqrt(squaredLength);
    }
  #endif
  return normalize(cross(dFdx(vViewPoint), dFdy(vViewPoint)));
}

// Whether three's output conversion is plain sRGB encoding. The compiler works this out once.
bool outputIsSRGB() {
  vec4 halfRed = linearToOutputTexel(vec4(0.5, 0.0, 0.0, 1.0));
  return abs(halfRed.r - noirEncode(0.5)) < 0.002 && halfRed.g < 0.01;
}

void main() {
  // three's chunks work on this name. It gathers the alpha and the vertex colours, which are linear.
  vec4 diffuseColor = vec4(1.0, 1.0, 1.0, opacity);
  #include <clipping_planes_fragment>
  #include <logdepthbuf_fragment>
  #include <color_fragment>

  vec3 base = encodedColor;
  #if defined(USE_COLOR) || defined(USE_COLOR_ALPHA)
    base *= noirEncode(diffuseColor.rgb);
  #endif
  #ifdef USE_MAP
    vec4 texel = texture(map, vMapUv);
    base *= mapIsEncoded() ? texel.rgb : noirEncode(texel.rgb);
    diffuseColor.a *= texel.a;
  #endif
  float diffuse = saturate(dot(vToLight, surfaceNormal())) * lightPower;
  #include <alphatest_fragment>
  #include <alphahash_fragment>

  vec3 outgoingLight = base * (diffuse + lightAmbient);
  #ifdef TONE_MAPPING
    outgoingLight = noirEncode(max(toneMapping(noirDecode(outgoingLight)), 0.0));
  #endif
  outgoingLight = min(noirFade(outgoingLight, formula, intensity), ceiling);

  #include <opaque_fragment>
  if (!outputIsSRGB()) gl_FragColor = linearToOutputTexel(vec4(noirDecode(outgoingLight), gl_FragColor.a));
  #include <fog_fragment>
  #include <premultiplied_alpha_fragment>
  #include <dithering_fragment>
}
