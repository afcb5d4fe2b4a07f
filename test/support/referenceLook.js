// The film look, worked out again from docs/look.md without the library's code. Levels run from 0 to 255.
import { clampLevel, grey, toLevel, toLinear } from "./reference.js";

const lerp = (from, to, share) => from + (to - from) * share;
const channelsOf = (hex) => [hex >> 16, (hex >> 8) & 255, hex & 255];
const cosine = (degrees) => Math.cos((degrees * Math.PI) / 180);

export function smoothstep(from, to, value) {
  const share = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return share * share * (3 - 2 * share);
}

/** As an angle and a length, where the library compares directions. */
function hueOf([r, g, b]) {
  const [x, y] = [(2 * r - g - b) / 2, (Math.sqrt(3) * (g - b)) / 2];
  return { degrees: (Math.atan2(y, x) * 180) / Math.PI, chroma: Math.hypot(x, y) };
}

function keptShare(color, look) {
  const { keepColor = null, keepColors = [], keepRange = 25, keepSaturation = 0, keepAmount = 1 } = look;
  if (look.isKeptObject) return 1;
  const { degrees, chroma } = hueOf(color);
  const softness = Math.min(Math.max(8, keepRange / 5), keepRange, 180 - keepRange);
  const byHue = [keepColor, ...keepColors]
    .filter((kept) => kept !== null)
    .map((kept) => cosine(degrees - hueOf(channelsOf(kept)).degrees))
    .map((nearness) => smoothstep(cosine(keepRange + softness), cosine(keepRange - softness), nearness));
  const [brightest, darkest] = [Math.max(...color), Math.min(...color)];
  const whole = Math.min(1, keepSaturation + 0.08);
  const bySaturation = smoothstep(whole - 0.16, whole, brightest && 1 - darkest / brightest);
  return (
    keepAmount * Math.max(0, ...byHue) * smoothstep(0.12, 0.3, chroma / (brightest + 15.3)) * bySaturation
  );
}

function curve(level, contrast) {
  if (level >= 255) return level;
  const slope = 1 + contrast * (contrast > 0 ? 1.5 : 0.4);
  const steepened = (slope * (level - 127.5)) / 127.5;
  return 127.5 + (127.5 * steepened) / Math.sqrt(1 + steepened ** 2 * (1 - slope ** -2));
}

function tone(level, { exposure = 0, blackPoint = 0, whitePoint = 1, gamma = 1, contrast = 0, lift = 0 }) {
  const exposed = toLevel(toLinear(level) * 2 ** exposure) - 255 * blackPoint;
  const levelled =
    whitePoint > blackPoint ? Math.max(0, exposed / (whitePoint - blackPoint)) : 255 * (exposed > 0);
  const bent = levelled < 255 ? 255 * (levelled / 255) ** (1 / gamma) : levelled;
  return lerp(curve(bent, contrast), 255, lift);
}

function vignetteShare([u, v], { vignette = 0, vignetteSize = 1, vignetteCenter = [0.5, 0.5] }) {
  const distance = (2 * Math.hypot(u - vignetteCenter[0], v - vignetteCenter[1])) / vignetteSize;
  return vignette * smoothstep(0.1, 2.1, distance ** 2);
}

/** Takes the tint's loss of grey back, and gives up chroma where a channel would then pass white. */
function withGreyOf(original, tinted) {
  const level = grey(original);
  const chroma = tinted.map((channel) => channel - grey(tinted));
  const room = (Math.max(255, ...original) - level) / Math.max(...chroma, 1e-9);
  return chroma.map((offset) => level + offset * Math.min(1, room));
}

/** A colour at a UV of the frame, under every step but those that `withoutNoise` turns off. Colours are hex. */
export function looked([r, g, b], look, uv = [0.5, 0.5]) {
  const { formula, saturation = 0, intensity = 1, preserveLuminance = 0 } = look;
  const color = [r, g, b];
  const converted = clampLevel(grey(color, formula));
  const kept = Math.max(saturation, keptShare(color, look));
  const shade = vignetteShare(uv, look);
  const corner = channelsOf(look.vignetteColor ?? 0);
  const left = color.map((channel) => lerp(converted, channel, kept));
  // A kept colour is scaled as a whole, where `saturation` alone lets each channel follow the curves.
  const top = Math.max(...left);
  const isColored = top - Math.min(...left) > 0.03;
  const whole = isColored ? (keptShare(color, look) / kept) * Math.min(1, top / 5.1) : 0;
  const scale = Math.min(255, tone(top, look)) / (top || 1);
  const toned = left.map((channel, i) =>
    lerp(lerp(tone(channel, look), channel * scale, whole), corner[i], shade),
  );

  const level = Math.min(255, lerp(tone(converted, look), grey(corner), shade));
  const [shadow, highlight] = [look.shadowTint ?? 0xffffff, look.highlightTint ?? 0xffffff].map(channelsOf);
  const tinted = toned.map((channel, i) => (channel * lerp(shadow[i], highlight[i], level / 255)) / 255);
  const preserved = withGreyOf(toned, tinted);
  const [ink, paper] = [look.inkColor ?? 0, look.paperColor ?? 0xffffff].map(channelsOf);
  const printed = tinted.map((each, i) =>
    lerp(ink[i], paper[i], lerp(each, preserved[i], preserveLuminance) / 255),
  );
  return color.map((channel, i) => clampLevel(lerp(channel, printed[i], intensity)));
}

/** The UV of a pixel's centre. */
export const uvOf = (x, y, { width, height }) => [(x + 0.5) / width, (y + 0.5) / height];
