import { CanvasTexture, RepeatWrapping, SRGBColorSpace } from "three";

export type Brush = CanvasRenderingContext2D;

export function paint(width: number, height: number, draw: (brush: Brush) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  // Thousands of small strokes are quicker on the CPU.
  draw(canvas.getContext("2d", { willReadFrequently: true }) as Brush);
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  texture.wrapS = texture.wrapT = RepeatWrapping;
  return texture;
}

export function fill(brush: Brush, style: string | CanvasGradient): void {
  brush.fillStyle = style;
  brush.fillRect(0, 0, brush.canvas.width, brush.canvas.height);
}

/** Spaces the colours evenly along the gradient. */
export function withStops(gradient: CanvasGradient, colors: string[]): CanvasGradient {
  for (const [i, color] of colors.entries()) gradient.addColorStop(i / (colors.length - 1), color);
  return gradient;
}

export function fillDownwards(brush: Brush, ...colors: string[]): void {
  fill(brush, withStops(brush.createLinearGradient(0, 0, 0, brush.canvas.height), colors));
}

export function fadeDownwards(...colors: string[]): CanvasTexture {
  return paint(1, 128, (brush) => fillDownwards(brush, ...colors));
}
