// How much of a pixel lies on stripes that are centred on the whole numbers. `width` is theirs, and `footprint` the
// pixel's. This is the exact integral, so the tone holds at any size.
vec3 noirStripes(float position, float footprint, vec3 width) {
  vec3 start = fract(position) + 0.5 * (width - footprint);
  vec3 end = start + footprint;
  return ((floor(end) - floor(start)) * width + min(fract(end), width) - min(fract(start), width)) / footprint;
}

// Where one set of planes cuts the surface. The planes are as far apart as the power of two above the wanted spacing.
// As the camera nears, a line grows between each two while they thin, until that is the next power's pattern.
vec3 noirCuts(NoirSurface surface, vec3 normal, float spacing, vec3 ink) {
  float perPixel = max(length(vec2(dot(surface.dx, normal), dot(surface.dy, normal))), 1e-12);
  float level = log2(perPixel * spacing) + 0.35;
  float scale = exp2(-ceil(level));
  float newFraction = 0.5 * smoothstep(0.25, 0.75, ceil(level) - level);
  float position = dot(surface.point, normal) * scale;
  return noirStripes(position, perPixel * scale, ink * (1.0 - newFraction)) +
    noirStripes(position + 0.5, perPixel * scale, ink * newFraction);
}

vec3 noirLineSet(NoirPixel pixel, vec3 normal, vec2 onFrame, float spacing, vec3 paper) {
  if (pixel.surface.exists) return 1.0 - noirCuts(pixel.surface, normal, spacing, 1.0 - paper);
  return 1.0 - noirStripes(dot(noirFramePixel(pixel), onFrame) / spacing, 1.0 / spacing, 1.0 - paper);
}

vec4 noirLines(vec4 tone, NoirPixel pixel, float intervals, float spacing) {
  if (intervals == 0.0) return tone;
  NoirShades shades = noirShadesAround(tone, intervals);
  // What the two sets leave of the paper multiplies to the share.
  vec3 crossed = min(sqrt(shades.fraction / NOIR_CROSSING), 1.0);
  vec3 paper = noirLineSet(pixel, NOIR_FIRST, NOIR_FIRST_ON_FRAME, spacing, max(shades.fraction, NOIR_CROSSING * crossed));
  if (crossed != vec3(1.0)) paper *= noirLineSet(pixel, NOIR_SECOND, NOIR_SECOND_ON_FRAME, spacing, crossed);
  return noirCovered(shades, paper);
}
