// Dots lie on the whole numbers of a grid. As the camera nears a surface, a new dot grows in the middle of each square
// while the old ones shrink, until that is a finer grid, turned by 45 degrees. So no dot ever moves.

struct NoirGrid {
  vec2 point;
  // How the point changes from one pixel to the next.
  vec2 dx;
  vec2 dy;
  // The new dots' share of the ink, 0 to 0.5.
  float newFraction;
};

// On the plane that the surface faces most.
NoirGrid noirGridOn(NoirSurface surface, float spacing) {
  vec3 dx = surface.dx * surface.stretch;
  vec3 dy = surface.dy * surface.stretch;
  vec3 facing = abs(cross(dx, dy)) * NOIR_AXIS_BIAS;
  float most = noirBrightest(facing);
  vec3 u = facing.x == most ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
  vec3 v = facing.y == most ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
  vec4 change = vec4(dot(dx, u), dot(dx, v), dot(dy, u), dot(dy, v));

  // In half octaves.
  float level = log2(max(0.5 * dot(change, change) * spacing * spacing, 1e-24));
  float stage = ceil(level);
  float scale = exp2(-ceil(0.5 * stage));
  vec2 across = (NOIR_SLANT + mod(stage, 2.0) * vec2(-NOIR_SLANT.y, NOIR_SLANT.x)) * scale;
  mat2 toGrid = mat2(across, -across.y, across.x);
  vec3 point = surface.point * surface.stretch;
  float newFraction = 0.5 * (stage - level) * (stage - level);
  return NoirGrid(toGrid * vec2(dot(point, u), dot(point, v)), toGrid * change.xy, toGrid * change.zw, newFraction);
}

// At 45 degrees, as in print. It is shifted, so that a dot's pixels lie at many distances from its centre.
NoirGrid noirGridOnFrame(NoirPixel pixel, float stride) {
  mat2 toGrid = mat2(0.5, 0.5, -0.5, 0.5) / stride;
  return NoirGrid(toGrid * (noirFramePixel(pixel) + NOIR_SHIFT), toGrid[0], toGrid[1], 0.0);
}

// How much of the pixel lies on a dot whose centre is `offset` away.
vec3 noirDot(NoirGrid grid, vec2 offset, vec3 squaredRadius) {
  // At the very centre the offset has no direction, which the edge's softness needs.
  offset += 1e-5;
  float gap = max(length(offset), 1e-6);
  float softness = max(length(vec2(dot(offset, grid.dx), dot(offset, grid.dy))) / gap, 1e-3);
  // A soft edge adds ink, which the radius gives back. A dot under a pixel's size fades.
  vec3 radius = sqrt(max(squaredRadius - softness * softness / 12.0, 0.0));
  return clamp((radius - gap) / softness + 0.5, 0.0, 1.0) * min(3.0 * squaredRadius / (softness * softness), 1.0);
}

vec4 noirDots(vec4 tone, NoirPixel pixel, float intervals, float spacing, float stride) {
  if (intervals == 0.0) return tone;
  NoirShades shades = noirShadesAround(tone, intervals);
  NoirGrid grid;
  if (pixel.surface.exists) grid = noirGridOn(pixel.surface, spacing);
  else grid = noirGridOnFrame(pixel, stride);

  // `size` is the sum of both squared radii. Once dots overlap it must grow faster, up to where they cover all.
  float fraction = grid.newFraction;
  float covering = 0.5 / (1.0 - fraction + sqrt(fraction * (2.0 - 3.0 * fraction)));
  vec3 overlap = max(1.0 - sqrt(shades.fraction / NOIR_TOUCHING), 0.0);
  vec3 size = 0.31831 * (1.0 - shades.fraction) + (covering - 0.31831) * overlap * overlap;

  vec2 offset = abs(fract(grid.point + 0.5) - 0.5);
  // Unlike sign(), this is never 0 on a grid line.
  vec2 side = 2.0 * step(0.5, fract(grid.point + 0.5)) - 1.0;
  vec3 oldSize = size * (1.0 - fraction);
  // The nearest old dot, the one that it touches here, and the new one.
  vec2 beside = offset - (offset.x > offset.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
  vec3 ink = noirDot(grid, side * offset, oldSize) + noirDot(grid, side * beside, oldSize);
  if (pixel.surface.exists) ink += noirDot(grid, side * (offset - 0.5), size * fraction);
  // The last soft holes fade, so that black is clean.
  return noirCovered(shades, min(1.0 - ink, 200.0 * shades.fraction));
}
