// The functions with which a pass reads its input buffer. src/core/passes/PassState.ts describes noirPass. Each
// NOIR_HAS_… is 1 if the shader's recipe includes that part.

// NaN and negative values become 0, and infinity the largest half float.
// Apple's compiler assumes that there is no NaN, unless a shader calls isnan.
vec4 noirFinite(vec4 texel) {
  return mix(clamp(texel, 0.0, NOIR_MAX_HALF_FLOAT), vec4(0.0), isnan(texel));
}

// Refetches a texel without filtering if it is NaN or infinite, since filtering spreads those values even at a weight
// of zero.
vec4 noirRepair(vec4 filtered, sampler2D source, vec2 uv) {
  float sum = filtered.r + filtered.g + filtered.b + filtered.a;
  if (!isnan(sum) && abs(sum) < NOIR_MAX_HALF_FLOAT) return max(filtered, 0.0);
  return noirFinite(texelFetch(source, ivec2(uv * vec2(textureSize(source, 0))), 0));
}

// Returns the factor by which a texel's colour is premultiplied.
float noirPremultiplier(float alpha) {
  return NOIR_HAS_PREMULTIPLIED == 1 ? noirSafeAlpha(alpha) : 1.0;
}

// Returns a texel's colour as the display shows it, without premultiplied alpha.
vec3 noirColorOf(vec4 texel) {
  vec3 color = noirToScreen(texel.rgb / noirPremultiplier(texel.a));
  return NOIR_HAS_LINEAR == 1 ? noirToSRGB(color) : color;
}

#if NOIR_HAS_VIEWS
  uniform highp sampler2D noirViews;
#endif

// Returns the bounds, the `toFrame` and the size of the view that contains `uv`, from src/core/passes/ViewportTable.ts.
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
