// Adds grain to the colour only. The grey in `a` stays smooth, so that grain does not affect which tint a pixel gets.
vec4 noirGrain(vec4 tone, NoirPixel pixel, vec4 axes, vec2 origin, float amount, sampler2D noise) {
  float density = noirFetch(noise, origin + pixel.position.x * axes.xy + pixel.position.y * axes.zw).r - 0.5;
  return vec4(max(tone.rgb + amount * density * noirMidtones(tone).a, 0.0), tone.a);
}
