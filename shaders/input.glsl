// How a pass reads a buffer that it does not own. src/core/passes/PassState.ts explains noirPass.
// Each NOIR_HAS_… says whether the shader's recipe holds that part.

// NaN and negative values become 0, and infinity the largest half float.
// Apple's compiler assumes that there is no NaN, unless a shader calls isnan.
vec4 noirFinite(vec4 texel) {
  return mix(clamp(texel, 0.0, NOIR_MAX_HALF_FLOAT), vec4(0.0), isnan(texel));
}

// Filtering spreads NaN and infinity to the neighbours, even at a weight of zero. So a bad texel is fetched again.
vec4 noirRepair(vec4 filtered, sampler2D source, vec2 uv) {
  float sum = filtered.r + filtered.g + filtered.b + filtered.a;
  if (!isnan(sum) && abs(sum) < NOIR_MAX_HALF_FLOAT) return max(filtered, 0.0);
  return noirFinite(texelFetch(source, ivec2(uv * vec2(textureSize(source, 0))), 0));
}

// What a texel's colour has been multiplied by.
float noirPremultiplier(float alpha) {
  return NOIR_HAS_PREMULTIPLIED == 1 ? noirSafeAlpha(alpha) : 1.0;
}

// As the screen shows it, and not premultiplied.
vec3 noirColorOf(vec4 texel) {
  vec3 color = noirToScreen(texel.rgb / noirPremultiplier(texel.a));
  return NOIR_HAS_LINEAR == 1 ? noirToSRGB(color) : color;
}

#if NOIR_HAS_VIEWS
  uniform highp sampler2D noirViews;
#endif

// The view that holds `uv`, as src/core/passes/Views.ts stored it: its bounds, its `toFrame` and its size.
mat3x4 noirViewAt(vec2 uv) {
  #if NOIR_HAS_VIEWS
    for (int view = int(noirPass.viewCount) - 1; view > 0; view--) {
      vec4 bounds = texelFetch(noirViews, ivec2(0, view), 0);
      if (uv == clamp(uv, bounds.xy, bounds.zw)) {
        return mat3x4(bounds, texelFetch(noirViews, ivec2(1, view), 0), texelFetch(noirViews, ivec2(2, view), 0));
      }
    }
  #endif
  return mat3x4(noirPass.bounds, noirPass.toFrame, noirPass.frameSize, 0.0, 0.0);
}
