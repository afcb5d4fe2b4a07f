// Dots are centred on the whole numbers of a grid. As the camera nears a surface, a new dot grows in the middle of each
// square while the old ones shrink, until that is a finer grid, turned by 45 degrees. So no dot ever moves.

struct NoirGrid {
  vec2 point;
  // The screen-space derivatives of the point.
  vec2 dx;
  vec2 dy;
  // The new dots' fraction of the ink, 0 to 0.5.
  float newFraction;
};

// Multiplies two complex numbers, which rotates and scales.
vec2 noirRotate(vec2 point, vec2 by) {
  return point.x * by + point.y * vec2(-by.y, by.x);
}

vec3 noirUpright(vec3 point, NoirSurface surface, vec2 turn) {
  point *= surface.stretch;
  return vec3(noirRotate(point.xy, turn), point.z);
}

// Moves the grid onto the axis plane that the surface faces most, unless the surface is too slanted to show dots.
void noirMoveOnto(inout NoirGrid grid, NoirSurface surface, float spacing, vec2 turn) {
  vec3 point = noirUpright(surface.point, surface, turn);
  vec3 dx = noirUpright(surface.dx, surface, turn);
  vec3 dy = noirUpright(surface.dy, surface, turn);
  vec3 facing = abs(cross(dx, dy)) * NOIR_AXIS_BIAS;
  float area = noirBrightest(facing);
  if (facing.x == area) {
    point.x = point.z, dx.x = dx.z, dy.x = dy.z;
  } else if (facing.y == area) {
    point.y = point.z, dx.y = dx.z, dy.y = dy.z;
  }

  // The squared side of a cell. On a slant the second term limits it, so that no dot is longer than three spacings.
  float footprint = max(dot(dx.xy, dx.xy) + dot(dy.xy, dy.xy), 1e-18);
  float side = spacing * spacing * min(0.5 * footprint, 4.0 * (area / footprint) * area);
  // The limit varies from one screen-space dot to the next, so that the two kinds mingle and no seam shows.
  float variation = fract(dot(floor(grid.point + 0.5), NOIR_R2));
  if (side < (NOIR_MIN_ROW_SPACING * NOIR_MIN_ROW_SPACING) * (1.0 + 1.5 * variation) * footprint) return;

  // Each half octave is one grid.
  float level = log2(side);
  float stage = ceil(level);
  vec2 toGrid = noirRotate(vec2(1.0, mod(stage, 2.0)), NOIR_SLANT) * exp2(-ceil(0.5 * stage));
  float newFraction = 0.5 * (stage - level) * (stage - level);
  grid = NoirGrid(noirRotate(point.xy, toGrid), noirRotate(dx.xy, toGrid), noirRotate(dy.xy, toGrid), newFraction);
}

// Returns how much of the pixel is covered by a dot whose centre is `offset` away.
vec3 noirDot(NoirGrid grid, vec2 offset, float softness, vec3 squaredRadius) {
  // At the very centre the offset has no direction, which the width of the edge needs.
  offset += 1e-5;
  float toUnit = inversesqrt(max(dot(offset, offset), 1e-12));
  vec2 onScreen = softness * toUnit * vec2(dot(offset, grid.dx), dot(offset, grid.dy));
  float squaredEdge = max(dot(onScreen, onScreen), 1e-10);
  float sharpness = inversesqrt(squaredEdge);
  // A soft edge adds ink, which a smaller radius makes up for. A dot that is smaller than a pixel fades.
  vec3 inside = sqrt(max(squaredRadius - squaredEdge / 12.0, 0.0)) - dot(offset, offset) * toUnit;
  return clamp(inside * sharpness + 0.5, 0.0, 1.0) * min(3.0 * squaredRadius * sharpness * sharpness, 1.0);
}

vec4 noirDots(vec4 tone, NoirPixel pixel, float intervals, float spacing, float softness, vec2 turn, vec2 frameToGrid) {
  if (intervals == 0.0) return tone;
  NoirShades shades = noirShadesAround(tone, intervals);
  vec2 onFrame = noirRotate(noirFramePixel(pixel) + NOIR_SHIFT, frameToGrid);
  NoirGrid grid = NoirGrid(onFrame, frameToGrid, vec2(-frameToGrid.y, frameToGrid.x), 0.0);
  if (pixel.surface.exists) noirMoveOnto(grid, pixel.surface, spacing, turn);

  // `size` is the sum of an old and a new dot's squared radii. Once dots overlap it must grow faster, until they cover all.
  float fraction = grid.newFraction;
  float covering = 0.5 / (1.0 - fraction + sqrt(fraction * (2.0 - 3.0 * fraction)));
  vec3 overlap = max(1.0 - sqrt(shades.fraction / NOIR_TOUCHING), 0.0);
  vec3 size = 0.31831 * (1.0 - shades.fraction) + (covering - 0.31831) * overlap * overlap;

  vec2 offset = fract(grid.point + 0.5) - 0.5;
  // Unlike sign(), this is never 0 on a grid line.
  vec2 side = 2.0 * step(0.0, offset) - 1.0;
  vec2 beside = offset - (abs(offset.x) > abs(offset.y) ? vec2(side.x, 0.0) : vec2(0.0, side.y));
  // A pixel may be on the nearest old dot, on the one that it touches here, and on the new one.
  vec3 oldSize = size * (1.0 - fraction);
  vec3 ink = noirDot(grid, offset, softness, oldSize) + noirDot(grid, beside, softness, oldSize);
  ink += noirDot(grid, offset - 0.5 * side, softness, size * fraction);
  // The last soft holes fade, so that black is clean.
  return noirCovered(shades, min(1.0 - ink, shades.fraction * 200.0 / softness));
}
