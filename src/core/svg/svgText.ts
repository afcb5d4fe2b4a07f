import type { Color, Vector2 } from "three";
import type { NoirProperties } from "../look/options.js";
import { ghostStrength } from "../outlines/OutlinePart.js";
import type { OutlineStyle } from "../outlines/OutlinePlan.js";
import { colorToSRGB } from "../srgb.js";
import type { Polyline } from "./tracePolylines.js";

/** The lines of a drawing, in its pixels. */
export interface Drawing {
  width: number;
  height: number;
  solids: Polyline[];
  ghosts: Polyline[];
}

const rounded = (value: number): number => Math.round(100 * value) / 100;

function hexOf(color: Color): string {
  const bytes = colorToSRGB(color).map((level) => Math.round(255 * Math.min(level, 1)));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

function pathOf({ vertices }: Polyline): string {
  const isClosed = vertices.length > 2 && vertices[0].equals(vertices.at(-1) as Vector2);
  const points = vertices
    .slice(0, isClosed ? -1 : undefined)
    .map(({ x, y }) => `${rounded(x)} ${rounded(y)}`);
  return `<path d="M${points.join("L")}${isClosed ? "Z" : ""}"/>\n`;
}

export function svgText(
  { width, height, solids, ghosts }: Drawing,
  look: NoirProperties,
  style: Pick<OutlineStyle, "width" | "innerWidth">,
): string {
  const stroke = `fill="none" stroke="${hexOf(look.outlineColor ?? look.inkColor)}" stroke-linecap="round" stroke-linejoin="round"`;
  // A plotter would draw even a line of no width.
  const groupOf = (id: string, lines: Polyline[], lineWidth: number, more = ""): string =>
    `<g id="${id}" ${stroke} stroke-width="${+lineWidth.toPrecision(4)}"${more}>\n${lineWidth > 0 ? lines.map(pathOf).join("") : ""}</g>\n`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">\n`,
    // The opacity is the group's, so that crossing lines are no darker.
    groupOf("ghosts", ghosts, (style.width + style.innerWidth) / 2, ` opacity="${ghostStrength}"`),
    groupOf(
      "inner",
      solids.filter(({ isSilhouette }) => !isSilhouette),
      style.innerWidth,
    ),
    groupOf(
      "silhouettes",
      solids.filter(({ isSilhouette }) => isSilhouette),
      style.width,
    ),
    "</svg>\n",
  ].join("");
}
