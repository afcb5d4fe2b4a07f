// The code for one handle. A shader includes it once per grade. src/core/handles/DrawState.ts describes noirGrade.

// How far the region covers this pixel, and that coverage times the intensity.
float noirGradeCoverage;
float noirGradeWeight;
// The amount of clay and the fade, inside the region.
vec2 noirGradeSurface;

void noirGradeBefore() {
  vec3 amounts = vec3(noirGrade.intensity, noirGrade.clay, noirGrade.fade);
  #if NOIR_HAS_INSTANCES
    // Interpolation can leave a 0 or a 1 slightly off.
    if (noirGrade.followsInstances > 0.0) amounts = clamp(amounts * noirInstanceIntensity * 1.00002 - 0.00001, 0.0, 1.0);
  #endif
  #if NOIR_HAS_REGION
    noirGradeCoverage = noirRegionCoverage();
  #else
    noirGradeCoverage = 1.0;
  #endif
  noirGradeWeight = noirGradeCoverage * amounts.x;
  noirGradeSurface = amounts.yz;
}

// Applies this grade. `outer` is the result of the ancestors' handles, which shows outside the region.
vec3 noirGradeOver(vec3 outer, NoirPixel pixel) {
  #if NOIR_IS_ALONE
    return noirBlend(pixel.color, noirLook(pixel).rgb, noirGradeWeight);
  #else
    vec3 color = outer * (1.0 - noirGradeCoverage) + pixel.color * (noirGradeCoverage - noirGradeWeight);
    if (noirGradeWeight > 0.0) color += noirGradeWeight * noirLook(pixel).rgb;
    return color;
  #endif
}
