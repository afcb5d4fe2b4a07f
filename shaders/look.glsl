// The whole look, shared by NoirRenderer, NoirPass and NoirEffect. src/core/look/Look.ts explains the inputs.
// postprocessing renames functions and uniforms by text, so there are no global constants or structs here.

uniform float noirPath;
uniform vec4 noirFormula;
uniform float noirSaturation;
uniform vec2 noirKeepHue;
uniform vec2 noirKeepEdge;
uniform float noirGain;
uniform float noirSlope;
uniform float noirVignette;
uniform float noirGrain;
uniform vec4 noirGrainAxes;
uniform vec2 noirGrainOffset;
uniform sampler2D noirGrainSheet;
uniform vec3 noirShadowTint;
uniform vec3 noirHighlightTint;
uniform float noirIntensity;

float noirNoise(vec2 position) {
  vec2 onSheet = noirGrainOffset + position.x * noirGrainAxes.xy + position.y * noirGrainAxes.zw;
  return noirGrain * (textureLod(noirGrainSheet, onSheet, 0.0).r - 0.5);
}

// The short paths, on one channel. Each path is a long branch of its own, since compilers flatten short ones.
float noirMonochrome(float grey, vec2 position) {
  if (noirPath == NOIR_PLAIN) return grey;
  float level = noirCurve(grey, noirSlope) * noirFalloff(position, noirVignette);
  return level + noirNoise(position) * noirGrainWeight(level);
}

vec3 noirToned(vec3 color, float grey, vec2 position) {
  float falloff = noirFalloff(position, noirVignette);
  float level = noirTone(grey, noirGain, noirSlope) * falloff;
  vec3 print = vec3(level);
  if (noirPath == NOIR_COLOR) {
    print = mix(vec3(grey), color, max(noirSaturation, noirKept(color, noirKeepHue, noirKeepEdge)));
    print = falloff * vec3(
      noirTone(print.r, noirGain, noirSlope),
      noirTone(print.g, noirGain, noirSlope),
      noirTone(print.b, noirGain, noirSlope)
    );
  }
  print = max(print + noirNoise(position) * noirGrainWeight(level), 0.0);
  print *= mix(noirShadowTint, noirHighlightTint, min(level, 1.0));
  return color * (1.0 - noirIntensity) + print * noirIntensity;
}

// Takes an encoded colour that is not premultiplied. `position` runs from -1 to 1 across the frame.
vec3 noirLook(vec3 color, vec2 position, bool returnsLinear) {
  float grey = noirGrey(color, noirFormula);
  if (noirPath <= NOIR_MONOCHROME) {
    grey = noirMonochrome(grey, position);
    return vec3(returnsLinear ? noirDecode(max(grey, 0.0)) : grey);
  }
  vec3 print = noirToned(color, grey, position);
  return returnsLinear ? noirDecode(print) : print;
}
