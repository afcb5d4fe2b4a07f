float noirBrightest(vec3 color) {
  return max(color.r, max(color.g, color.b));
}

// sRGB in and out. src/core/formulas/PackedFormula.ts explains the matrix, and toGrey.ts is the CPU's twin.
float noirGrey(vec3 color, mat4 formula) {
  // The grey passes white only as far as the colour does, so 8-bit and HDR buffers agree.
  float maxValue = max(noirBrightest(color), 1.0);
  vec3 pairs = min(color, color.gbr);
  float grey = dot(vec4(color, min(pairs.x, pairs.y)), formula[0]) + dot(pairs, formula[1].xyz);

  if (formula[1].w + formula[2].w > 0.0) {
    vec3 light = noirSRGBToLinear(color);
    vec3 greys = vec3(0.0, dot(light, formula[2].xyz), dot(light, formula[3].xyz));
    if (formula[1].w > 0.0) {
      float lightness = dot(pow(light * NOIR_OKLAB_CONES, vec3(1.0 / 3.0)), NOIR_OKLAB_LIGHTNESS);
      greys.x = lightness * lightness * lightness;
    }
    greys = min(noirLinearToSRGB(max(greys, 0.0)), maxValue);
    grey += dot(greys, vec3(formula[1].w, formula[2].w, formula[3].w));
  }
  return clamp(grey, 0.0, maxValue);
}

// Not mix(): at 1 this form gives `result` to the last bit, so a grey's channels stay equal.
vec3 noirBlend(vec3 original, vec3 result, float intensity) {
  return original * (1.0 - intensity) + result * intensity;
}

// What to un-premultiply by. Additive light leaves colour where alpha is 0, and alpha above 1 in a float buffer.
float noirSafeAlpha(float alpha) {
  return alpha > 0.0 ? min(alpha, 1.0) : 1.0;
}
