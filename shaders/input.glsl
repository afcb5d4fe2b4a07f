// How a pass reads a buffer that it does not own. src/core/passes/PassState.ts explains NoirInput.
// PREMULTIPLIED is 0 or 1.

uniform mat4 noirFormula;
uniform highp sampler2D noirViews;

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
  return PREMULTIPLIED == 1 ? noirSafeAlpha(alpha) : 1.0;
}

// As sRGB, and not premultiplied.
vec3 noirColorOf(vec4 texel, bool isLinear) {
  vec3 color = texel.rgb / noirPremultiplier(texel.a);
  return isLinear ? noirLinearToSRGB(color) : color;
}

bool noirContains(vec4 bounds, vec2 uv) {
  return all(greaterThanEqual(vec4(uv, bounds.zw), vec4(bounds.xy, uv)));
}

// Both structs start with the first view. This puts in the one that holds `uv`, as src/core/passes/Views.ts stored it.
void noirSelectView(vec2 uv, inout NoirInput source, inout NoirLook look) {
  vec4 firstBounds = source.bounds;
  for (int view = int(source.viewCount) - 1; view > 0; view--) {
    vec4 bounds = texelFetch(noirViews, ivec2(0, view), 0);
    if (noirContains(bounds, uv)) {
      source.bounds = bounds;
      source.innerBounds = bounds + (source.innerBounds - firstBounds);
      look.toFrame = texelFetch(noirViews, ivec2(1, view), 0);
      look.grainAxes = texelFetch(noirViews, ivec2(2, view), 0);
      look.frameSize = texelFetch(noirViews, ivec2(3, view), 0).xy;
      break;
    }
  }
}
