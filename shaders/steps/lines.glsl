// Returns how much of a pixel a line covers. `gap` is the distance to the line's centre and `width` its width, both in
// spacings, and `sharpness` is the pixels per spacing. The limits keep the tone where a line or a gap is under a pixel wide.
vec3 noirStripe(float gap, float sharpness, vec3 width) {
  vec3 pixels = width * sharpness;
  return clamp(0.5 * pixels - gap * sharpness + 0.5, max(pixels - sharpness + 1.0, 0.0), min(pixels, 1.0));
}

// Returns the ink of the lines where one set of planes cuts the surface. The planes are a power of two apart. As the camera
// comes closer, a new line grows between each two while they thin, until that is the next power's pattern. No line moves.
vec3 noirCuts(NoirSurface surface, vec3 normal, float spacing, float softness, vec3 ink) {
  vec2 gradient = vec2(dot(surface.dx, normal), dot(surface.dy, normal));
  float octave = 0.5 * log2(max(dot(gradient, gradient) * spacing * spacing, 1e-24)) + 0.35;
  float progress = ceil(octave) - octave;
  float newFraction = 0.5 * smoothstep(0.25, 0.75, progress);
  float gap = abs(fract(dot(surface.point, normal) * exp2(-ceil(octave)) + 0.5) - 0.5);
  float sharpness = exp2(progress + 0.35) * spacing / softness;
  return noirStripe(gap, sharpness, ink * (1.0 - newFraction)) + noirStripe(0.5 - gap, sharpness, ink * newFraction);
}

// Returns the paper that one set of lines leaves at this pixel, given the fraction that it leaves on average.
vec3 noirLineSet(NoirPixel pixel, vec3 normal, vec2 onFrame, float spacing, float softness, vec3 paper) {
  if (pixel.surface.exists) return 1.0 - noirCuts(pixel.surface, normal, spacing, softness, 1.0 - paper);
  float gap = abs(fract(dot(noirFramePixel(pixel), onFrame) / spacing + 0.5) - 0.5);
  return 1.0 - noirStripe(gap, spacing / softness, 1.0 - paper);
}

vec4 noirLines(
  vec4 tone, NoirPixel pixel, float intervals, float spacing, float softness, vec3 first, vec3 second, vec4 onFrame
) {
  if (intervals == 0.0) return tone;
  NoirShades shades = noirShadesAround(tone, intervals);
  // The fractions of paper that the two sets leave multiply to the wanted one.
  vec3 crossed = min(sqrt(shades.fraction / NOIR_CROSSING), 1.0);
  vec3 paper = noirLineSet(pixel, first, onFrame.xy, spacing, softness, max(shades.fraction, NOIR_CROSSING * crossed));
  return noirCovered(shades, paper * noirLineSet(pixel, second, onFrame.zw, spacing, softness, crossed));
}
