// The code for one handle. A shader includes it once per layer. src/core/handles/DrawState.ts describes noirLayer.

uniform vec4 noirLayer;
// How far the region covers this pixel, and that coverage times the intensity.
float noirLayerCoverage;
float noirLayerWeight;
// The amount of clay inside the region.
float noirLayerClay;

void noirLayerBefore() {
  // The intensity and the clay.
  vec2 amounts = noirLayer.xz;
  #if NOIR_HAS_INSTANCES
    // Interpolation can leave a 0 or a 1 slightly off.
    if (noirLayer.y > 0.0) amounts = clamp(amounts * noirInstanceIntensity * 1.00002 - 0.00001, 0.0, 1.0);
  #endif
  #if NOIR_HAS_REGION
    noirLayerCoverage = noirRegionCoverage();
  #else
    noirLayerCoverage = 1.0;
  #endif
  noirLayerWeight = noirLayerCoverage * amounts.x;
  noirLayerClay = amounts.y;
}

// Applies this layer. `outer` is the result of the ancestors' handles, which shows outside the region.
vec3 noirLayerOver(vec3 outer, NoirPixel pixel) {
  #if NOIR_IS_ALONE
    return noirBlend(pixel.color, noirLook(pixel).rgb, noirLayerWeight);
  #else
    vec3 color = outer * (1.0 - noirLayerCoverage) + pixel.color * (noirLayerCoverage - noirLayerWeight);
    if (noirLayerWeight > 0.0) color += noirLayerWeight * noirLook(pixel).rgb;
    return color;
  #endif
}
