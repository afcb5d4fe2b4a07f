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

// Encoded and not premultiplied, in and out. `position` runs from -1 to 1 across the frame.
vec3 noirLook(vec3 color, vec2 position) {
  float grey = noirGrey(color, noirFormula);
  if (noirPath == NOIR_PLAIN) return vec3(grey);

  vec2 onSheet = noirGrainOffset + position.x * noirGrainAxes.xy + position.y * noirGrainAxes.zw;
  float noise = noirGrain * (textureLod(noirGrainSheet, onSheet, 0.0).r - 0.5);
  float falloff = noirFalloff(position, noirVignette);
  float level = noirTone(grey, noirGain, noirSlope) * falloff;
  float grain = noise * noirGrainWeight(level);
  if (noirPath == NOIR_MONOCHROME) return vec3(level + grain);

  vec3 print = vec3(level);
  if (noirPath == NOIR_COLOR) {
    print = mix(vec3(grey), color, max(noirSaturation, noirKept(color, noirKeepHue, noirKeepEdge)));
    print = falloff * vec3(
      noirTone(print.r, noirGain, noirSlope),
      noirTone(print.g, noirGain, noirSlope),
      noirTone(print.b, noirGain, noirSlope)
    );
  }
  print = max(print + grain, 0.0) * mix(noirShadowTint, noirHighlightTint, min(level, 1.0));
  return color * (1.0 - noirIntensity) + print * noirIntensity;
}

// A grey needs one curve, not three.
vec3 noirLookToLinear(vec3 print) {
  if (noirPath <= NOIR_MONOCHROME) return vec3(noirDecode(max(print.g, 0.0)));
  return noirDecode(print);
}
