vec4 noirInk(vec4 tone, NoirPixel pixel, vec3 ink, vec3 paper) {
  return vec4(max(mix(pixel.white * ink, paper - (1.0 - pixel.white) * ink, tone.rgb), 0.0), tone.a);
}
