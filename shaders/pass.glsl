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

float noirMonochromeAt(NoirLook look, float grey, vec2 uv) {
  vec2 position = uv * look.toFrame.xy + look.toFrame.zw;
  return noirMonochrome(look, grey, position, noirFetchNoise(look, position));
}

vec4 noirGreyTexel(NoirInput source, vec4 texel, float grey, bool returnsLinear) {
  if (returnsLinear) grey = noirSRGBToLinear(max(grey, 0.0));
  return vec4(vec3(grey * noirAlphaOf(source, texel)), texel.a);
}

// `blurredTexel` is this pixel as the blurred copy saw it, which is before any earlier effect of the same pass.
vec4 noirPass(vec4 texel, vec4 blurredTexel, vec2 uv, bool isLinear, bool returnsLinear) {
  NoirLook look = noirReadLook();
  NoirInput source = noirReadInput();
  vec3 color = noirColorOf(source, texel, isLinear);

  // Each case is a long branch of its own, since compilers flatten short ones.
  if (look.tier <= NOIR_MONOCHROME && source.isBlurred == 0.0) {
    float grey = dot(color, noirFormula[0].xyz);
    if (look.tier == NOIR_MONOCHROME) grey = noirMonochromeAt(look, grey, uv);
    return noirGreyTexel(source, texel, grey, returnsLinear);
  }

  if (look.tier <= NOIR_MONOCHROME) {
    float seen = dot(noirColorOf(source, blurredTexel, isLinear), noirFormula[0].xyz);
    float grey = noirLocalLight(dot(color, noirFormula[0].xyz), noirSurroundings(look, source, uv, seen, texel.a));
    return noirGreyTexel(source, texel, noirMonochromeAt(look, grey, uv), returnsLinear);
  }

  noirSelectView(uv, source, look);
  vec2 position = uv * look.toFrame.xy + look.toFrame.zw;
  float noise = noirFetchNoise(look, position);
  vec2 surroundings = vec2(0.0);
  if (source.isBlurred > 0.0) {
    float seen = noirGrey(noirColorOf(source, blurredTexel, isLinear), noirFormula);
    surroundings = noirSurroundings(look, source, uv, seen, texel.a);
  }

  // A colour where alpha is 0 is added light.
  vec3 result = noirApplyLook(look, noirFormula, color, position, noise, surroundings, float(texel.a > 0.0));
  // Premultiplied colour may not pass its alpha.
  if (texel.a < 1.0) result = min(result, max(noirBrightest(color), 1.0));

  result = noirBlend(color, result, look.intensity);
  if (returnsLinear) result = noirSRGBToLinear(result);
  return vec4(result * noirAlphaOf(source, texel), texel.a);
}
