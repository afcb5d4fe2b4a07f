// Inserted into the main of a lit built-in material, just before the lighting, to turn the surface into matte plaster.
// Some lines declare a local variable that hides the uniform of the same name from three's later code.

#ifndef USE_TRANSMISSION
  float noirPaint = 1.0 - noirClay;
  diffuseColor.rgb = mix(diffuseColor.rgb, vec3(NOIR_CLAY_ALBEDO), noirClay);
  totalEmissiveRadiance *= noirPaint;
  #if defined(PHONG) || defined(LAMBERT)
    specularStrength *= noirPaint;
  #endif
  #ifdef STANDARD
    roughnessFactor = mix(roughnessFactor, 1.0, noirClay);
    metalnessFactor *= noirPaint;
  #endif
  #ifdef IOR
    float ior = mix(ior, 1.5, noirClay);
  #endif
  #ifdef USE_SPECULAR
    float specularIntensity = mix(specularIntensity, 1.0, noirClay);
    vec3 specularColor = mix(specularColor, vec3(1.0), noirClay);
  #endif
  #ifdef USE_CLEARCOAT
    float clearcoat = clearcoat * noirPaint;
  #endif
  #ifdef USE_SHEEN
    vec3 sheenColor = sheenColor * noirPaint;
  #endif
  #ifdef USE_ANISOTROPY
    vec2 anisotropyVector = anisotropyVector * noirPaint;
    // three's anisotropic reflection equals its usual one only in an orthonormal frame, which UV coordinates do not give.
    vec3 noirTangent = normalize(cross(normal, vec3(0.6, 0.8, 0.0)));
    tbn[0] = mix(tbn[0], noirTangent, noirClay);
    tbn[1] = mix(tbn[1], cross(normal, noirTangent), noirClay);
  #endif
  #ifdef USE_DIFFUSE_ROUGHNESS
    float diffuseRoughness = diffuseRoughness * noirPaint;
  #endif
  #ifdef USE_RETROREFLECTION
    float retroreflectivity = retroreflectivity * noirPaint;
  #endif
  #ifdef USE_IRIDESCENCE
    float iridescence = iridescence * noirPaint;
  #endif
#endif
