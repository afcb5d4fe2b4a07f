// The flicker, dust and scratches of a worn print. A mark's value moves a pixel towards white if positive, and towards
// black if negative.

// Hashes whole numbers below 1100 by cubing them modulo a prime. This is exact in floats, so all GPUs agree.
vec4 noirShuffle(vec4 number) {
  vec4 square = number * number;
  square -= 509.0 * floor((square + 0.5) / 509.0);
  vec4 cube = square * number;
  return cube - 509.0 * floor((cube + 0.5) / 509.0);
}

// A speck is a short, bent and tapered stroke, and a hair a long one.
float noirDust(NoirPixel pixel, vec2 seed, float density) {
  float cellsPerPixel = NOIR_DUST_CELLS / min(pixel.frameSize.x, pixel.frameSize.y);
  vec2 onGrid = pixel.position * (0.5 * cellsPerPixel * pixel.frameSize) + seed / 500.0 + 40.0;
  vec2 cell = floor(onGrid);
  vec4 id = noirShuffle(noirShuffle(vec4(cell.x + seed.x)) + cell.y + seed.y);
  vec4 kind = noirShuffle(id + vec4(71.0, 199.0, 331.0, 457.0)) / 509.0;
  // Most cells are empty.
  if (kind.x >= density) return 0.0;

  vec4 speck = noirShuffle(id + vec4(11.0, 137.0, 263.0, 389.0)) / 509.0;
  vec2 along = normalize(speck.zw - 0.5);
  vec2 offset = onGrid - cell - (0.3 + 0.4 * speck.xy);
  offset = vec2(dot(offset, along), offset.y * along.x - offset.x * along.y);
  bool isHair = kind.z < NOIR_HAIR_FRACTION;
  float radius = isHair ? 0.005 : 0.007 + 0.035 * kind.y * kind.y * kind.y;
  float reach = isHair ? 0.08 + 0.14 * kind.y : 1.4 * radius * kind.z;
  offset.y += (speck.z - 0.5) * 1.6 * offset.x * offset.x / (reach + radius);
  radius *= 1.0 + 0.5 * clamp(offset.x / (reach + radius), -1.0, 1.0);

  float gap = length(vec2(max(abs(offset.x) - reach, 0.0), offset.y)) - radius;
  float softness = max(cellsPerPixel, 0.008);
  float presence = min((density - kind.x) * 30.0, 1.0);
  return (kind.w < 0.3 ? 0.7 : -0.85) * presence * (1.0 - smoothstep(-softness, softness, gap));
}

// Four vertical lines, each with gaps along its length.
float noirScratches(NoirPixel pixel, vec4 positions, vec4 strengths) {
  float width = max(NOIR_SCRATCH_WIDTH * min(pixel.frameSize.x, pixel.frameSize.y), 1.0);
  vec4 distances = abs(pixel.position.x - positions) * (0.5 * pixel.frameSize.x / width);
  if (min(min(distances.x, distances.y), min(distances.z, distances.w)) >= 1.0) return 0.0;

  vec4 phase = pixel.position.y * vec4(0.4, 0.7, 0.9, 1.3) + 150.0 * positions;
  vec4 along = smoothstep(0.1, 0.45, abs(fract(phase) - 0.5) + 0.4 * abs(fract(5.3 * phase) - 0.5));
  return dot((1.0 - smoothstep(0.0, 1.0, distances)) * along, strengths);
}

vec4 noirWear(
  vec4 tone, NoirPixel pixel, vec4 positions, vec4 strengths, vec2 dustSeed, float dustDensity, float brightnessOffset
) {
  float mark = noirDust(pixel, dustSeed, dustDensity) + noirScratches(pixel, positions, strengths);
  return mix(tone + brightnessOffset * noirMidtones(tone), vec4(pixel.white * step(0.0, mark)), min(abs(mark), 1.0));
}
