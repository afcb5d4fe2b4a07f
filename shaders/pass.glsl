// The look on one texel of a frame, for NoirRenderer, NoirPass and NoirEffect.

uniform sampler2D noirNoiseTexture;
uniform highp sampler2D noirBlurred;

float noirFetchNoise(NoirLook look, vec2 position) {
  return textureLod(noirNoiseTexture, noirGrainCoordinate(look, position) / NOIR_NOISE_SIZE, 0.0).r - 0.5;
}

// For noirLocalLight. src/core/passes/blur.ts explains the blurred copy. Where alpha is 0 there is no halo.
vec2 noirSurroundings(NoirLook look, NoirInput source, vec2 uv, float grey, float alpha) {
  vec2 inside = min(max(uv, source.innerBounds.xy), source.innerBounds.zw);
  vec4 blurred = textureLod(noirBlurred, inside * source.toCells, 0.0);
  float edge = (blurred.y - blurred.x * blurred.x) / NOIR_EDGE_VARIANCE;
  float detail = (grey - 0.5 - blurred.x) / (1.0 + edge * edge);
  float halo = 1.0 - exp(-look.glow * (NOIR_NARROW_GLOW * blurred.z + NOIR_WIDE_GLOW * blurred.w));
  return vec2(4.0 * look.structure * detail * noirMidtones(grey), alpha > 0.0 ? halo : 0.0);
}

// The grey under a formula that is a dot product.
float noirWeigh(vec4 texel, bool isLinear) {
  return dot(noirColorOf(texel, isLinear), noirFormula[0].xyz);
}

vec4 noirGreyTexel(float grey, float alpha, bool returnsLinear) {
  if (returnsLinear) grey = noirSRGBToLinear(max(grey, 0.0));
  return vec4(vec3(grey * noirPremultiplier(alpha)), alpha);
}

vec4 noirColorTexel(vec3 result, vec3 original, float alpha, float intensity, bool returnsLinear) {
  // Premultiplied colour may not pass its alpha.
  if (alpha < 1.0) result = min(result, max(noirBrightest(original), 1.0));
  result = noirBlend(original, result, intensity);
  if (returnsLinear) result = noirSRGBToLinear(result);
  return vec4(result * noirPremultiplier(alpha), alpha);
}

// `sourceTexel` is this pixel as the blurred copy saw it, which is before any earlier effect of the same pass.
vec4 noirPass(vec4 texel, vec4 sourceTexel, vec2 uv, bool isLinear, bool returnsLinear) {
  NoirLook look = noirReadLook();
  NoirInput source = noirReadInput();
  vec2 position = noirPositionAt(look, uv);
  // Inside a tier's branch, this fetch would wait for that of the texel.
  float noise = 0.0;
  if (look.grain > 0.0) noise = noirFetchNoise(look, position);

  // Each tier is a long branch of its own, since compilers flatten short ones.
  if (look.tier == NOIR_MONOCHROME) {
    return noirGreyTexel(noirMonochrome(look, noirWeigh(texel, isLinear), position, noise), texel.a, returnsLinear);
  }
  if (look.tier == NOIR_PLAIN) return noirGreyTexel(noirWeigh(texel, isLinear), texel.a, returnsLinear);
  if (look.tier == NOIR_BLURRED) {
    vec2 surroundings = noirSurroundings(look, source, uv, noirWeigh(sourceTexel, isLinear), texel.a);
    float grey = noirLocalLight(noirWeigh(texel, isLinear), surroundings);
    return noirGreyTexel(noirMonochrome(look, grey, position, noise), texel.a, returnsLinear);
  }

  vec3 color = noirColorOf(texel, isLinear);
  // A colour where alpha is 0 is added light.
  float white = float(texel.a > 0.0);
  vec2 surroundings = vec2(0.0);
  if (look.tier == NOIR_TONED && source.isBlurred == 0.0) {
    vec3 result = noirApplyLook(noirAsToned(look), noirFormula, color, position, noise, surroundings, white);
    return noirColorTexel(result, color, texel.a, look.intensity, returnsLinear);
  }

  if (source.viewCount > 1.0) {
    noirSelectView(uv, source, look);
    position = noirPositionAt(look, uv);
    noise = noirFetchNoise(look, position);
  }
  if (source.isBlurred > 0.0) {
    float grey = noirGrey(noirColorOf(sourceTexel, isLinear), noirFormula);
    surroundings = noirSurroundings(look, source, uv, grey, texel.a);
  }
  vec3 result = noirApplyLook(look, noirFormula, color, position, noise, surroundings, white);
  return noirColorTexel(result, color, texel.a, look.intensity, returnsLinear);
}
