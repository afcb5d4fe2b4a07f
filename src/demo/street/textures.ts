import type { CanvasTexture } from "three";
import { type Brush, fill, fillDownwards, paint, withStops } from "../paint.js";
import { between } from "./between.js";

interface Masonry {
  columns: number;
  rows: number;
  /** The width of a joint and the radius of a corner, in texels. */
  joint: number;
  corner: number;
  mortar: string;
  stone(): string;
}

function weather(brush: Brush): void {
  for (let i = 0; i < 9000; i++) {
    brush.fillStyle = `rgb(${i % 2 ? "0 0 0" : "255 255 255"} / ${between(0.02, 0.09)})`;
    brush.fillRect(between(0, 512), between(0, 512), between(1, 5), between(1, 4));
  }
}

/** A tile of staggered courses: bricks, setts or flagstones. */
export function masonry({ columns, rows, joint, corner, mortar, stone }: Masonry): CanvasTexture {
  const [width, height] = [512 / columns, 512 / rows];
  return paint(512, 512, (brush) => {
    fill(brush, mortar);
    for (let i = 0; i < rows * columns; i++) {
      const row = Math.floor(i / columns);
      const left = ((i % columns) + (row % 2) / 2) * width;
      brush.fillStyle = stone();
      brush.beginPath();
      // Twice, so that a stone which crosses the tile's edge continues on the other side.
      for (const x of [left, left - 512])
        brush.roundRect(x, row * height, width - joint, height - joint, corner);
      brush.fill();
    }
    weather(brush);
  });
}

export function stripes(first: string, second: string): CanvasTexture {
  return paint(64, 4, (brush) => {
    fill(brush, first);
    brush.fillStyle = second;
    brush.fillRect(0, 0, 32, 4);
  });
}

/** A sash window, with its blind part of the way down. */
export function sashWindow(): CanvasTexture {
  return paint(64, 128, (brush) => {
    fillDownwards(brush, "#fff", "#bbb", "#888");
    brush.fillStyle = "#0008";
    for (let y = 4; y < 84; y += 7) brush.fillRect(0, y, 64, 3);
    brush.strokeStyle = "#111";
    brush.lineWidth = 6;
    brush.strokeRect(0, 0, 64, 64);
    brush.strokeRect(0, 64, 64, 64);
  });
}

export function towerWindows(): CanvasTexture {
  return paint(128, 128, (brush) => {
    fill(brush, "#070b16");
    for (let i = 0; i < 70; i++) {
      brush.fillStyle = `hsl(${between(35, 50)} 90% ${between(25, 75)}%)`;
      brush.fillRect(8 * Math.floor(between(0, 16)) + 2, 8 * Math.floor(between(0, 16)) + 2, 3, 4);
    }
  });
}

/** Glowing tubes on black, for additive blending. Each line of text is 128 texels high. */
export function neonLettering(lines: string[], color: string): CanvasTexture {
  const width = 88 * lines[0].length + 80;
  return paint(width, 128 * lines.length + 64, (brush) => {
    fill(brush, "#000");
    Object.assign(brush, { font: "bold 108px sans-serif", textAlign: "center", textBaseline: "middle" });
    brush.shadowColor = color;
    for (const [lineWidth, shadowBlur, strokeStyle] of [
      [10, 30, color],
      [4, 10, "#fff"],
    ]) {
      Object.assign(brush, { lineWidth, shadowBlur, strokeStyle, lineJoin: "round" });
      for (const [i, line] of lines.entries()) brush.strokeText(line, width / 2, 100 + 128 * i, width - 70);
    }
  });
}

/** White, fading from the centre through the given opacities. */
export function disc(...opacities: number[]): CanvasTexture {
  const colors = opacities.map((opacity) => `rgb(255 255 255 / ${opacity})`);
  return paint(128, 128, (brush) =>
    fill(brush, withStops(brush.createRadialGradient(64, 64, 0, 64, 64, 64), colors)),
  );
}
