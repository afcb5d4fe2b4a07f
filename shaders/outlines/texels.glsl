// The channels of the outlines' targets, all of which have bytes. src/core/outlines/layouts.ts describes noirOutlines.

// A texel of the G-buffer. The normal takes two bytes, and the part and the strength share the other two.
struct NoirPoint {
  // The normal is in world space, so that its rounding stays the same while the camera moves.
  vec3 normal;
  float part;
  // The opacity of this point's lines: what fog leaves, or 0 if the part is not outlined.
  float strength;
};

// Mirrors the lower half of an octahedron onto the corners of a square, or back.
vec2 noirFold(vec2 point) {
  return (1.0 - abs(point.yx)) * (2.0 * step(0.0, point) - 1.0);
}

vec4 noirPackPoint(NoirPoint point) {
  vec3 onOctahedron = point.normal / dot(abs(point.normal), vec3(1.0));
  vec2 onSquare = onOctahedron.z < 0.0 ? noirFold(onOctahedron.xy) : onOctahedron.xy;
  float levels = noirOutlines.strengthLevels;
  float code = point.part * levels + round(point.strength * (levels - 1.0));
  float high = floor(code / 256.0);
  return vec4((onSquare + 1.0) * (0.5 * NOIR_NORMAL_STEPS), high, code - 256.0 * high) * (1.0 / 255.0);
}

NoirPoint noirUnpackPoint(vec4 texel) {
  vec2 onSquare = texel.xy * (510.0 / NOIR_NORMAL_STEPS) - 1.0;
  float z = 1.0 - abs(onSquare.x) - abs(onSquare.y);
  float levels = noirOutlines.strengthLevels;
  float code = round(255.0 * (256.0 * texel.z + texel.w));
  float part = floor(code / levels);
  vec3 normal = normalize(vec3(z < 0.0 ? noirFold(onSquare) : onSquare, z));
  return NoirPoint(normal, part, (code - part * levels) / (levels - 1.0));
}

// Tells, without unpacking them, whether two texels are sure to be of one part and to form no crease.
bool noirAreAlike(vec4 first, vec4 second) {
  vec2 turn = first.xy - second.xy;
  return first.zw == second.zw && dot(turn, turn) < noirOutlines.smoothNormals;
}

// A texel of the "edges" and "trace" targets: the edge samples between it and its next neighbours in x and in y.
struct NoirEdges {
  // For each axis, the sample's position from this texel's centre to the neighbour's, or 0 if there is no sample.
  vec2 positions;
  // The line's opacity, or 0 if the texel has no sample.
  float strength;
  // From 0 for an inner line to 1 for a silhouette.
  float weight;
};

vec4 noirPackEdges(NoirEdges edges) {
  return vec4(edges.positions, edges.strength, edges.weight);
}

NoirEdges noirUnpackEdges(vec4 texel) {
  return NoirEdges(texel.rg, texel.b, texel.a);
}

// A texel of the "rows" target: the edge sample of its row whose line comes nearest. Its strength is in the same channel as above.
struct NoirSample {
  // The sample's offset from this texel's centre.
  vec2 offset;
  float strength;
  float weight;
};

// Returns half the width of a line, before it is widened to a whole pixel.
float noirRadiusOf(float weight) {
  return mix(noirOutlines.radii.x, noirOutlines.radii.y, weight);
}

vec4 noirPackSample(NoirSample nearest) {
  float x = (nearest.offset.x / (noirOutlines.reach + 1.0) * 127.0 + 127.0) / 255.0;
  return vec4(x, nearest.offset.y, nearest.strength, nearest.weight);
}

NoirSample noirUnpackSample(vec4 texel) {
  return NoirSample(vec2((texel.r * (255.0 / 127.0) - 1.0) * (noirOutlines.reach + 1.0), texel.g), texel.b, texel.a);
}

// A texel of the distance map. `depth` is how far it is inside the nearest line's border. shaders/pass.glsl unpacks it.
vec4 noirPackDistance(float depth, float strength) {
  return vec4(0.5 + 0.5 * depth / noirOutlines.padding, strength, 0.0, 1.0);
}

// A texel of the "blocks" target. `position` is measured from the block's top left corner. src/core/svg/blocks.ts unpacks it.
vec4 noirPackBlock(vec2 position, float weight, float hasSample) {
  return vec4(position / (2.0 * NOIR_BLOCK_SIDE) + 0.25, hasSample * (0.5 + 0.5 * weight), 1.0);
}
