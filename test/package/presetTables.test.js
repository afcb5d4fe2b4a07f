// The docs' tables of preset values are generated here. To update them, run this file with `--update`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { presets } from "three-noir";
import { expect, test } from "vitest";
import { checkout } from "../support/Project.js";

function literal(option, value) {
  if (/(Color|Tint)$/.test(option)) return `0x${value.toString(16).padStart(6, "0")}`;
  if (Array.isArray(value)) return `[${value.map((number) => +number.toFixed(3)).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  return `{ ${Object.entries(value).map(code).join(", ")} }`;
}

const code = ([option, value]) => `${option}: ${literal(option, value)}`;

function row([name, look]) {
  const changed = Object.entries(look).filter(([option, value]) => value !== presets.plain[option]);
  return [`\`${name}\``, changed.map((entry) => `\`${code(entry)}\``).join(", ") || "None"];
}

/** Pads the columns, as the formatter does. */
function table(head, rows) {
  const widths = head.map((_, i) => Math.max(...[head, ...rows].map((cells) => cells[i].length)));
  const rule = widths.map((width) => "-".repeat(width));
  return [head, rule, ...rows]
    .map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |\n`)
    .join("");
}

const isPrint = ({ pattern, outline }) => pattern !== "none" || outline > 0;

test.each([
  ["look.md", false],
  ["print.md", true],
])("%s lists the values of its presets", async (page, listsPrints) => {
  const path = join(checkout, "docs", page);
  const rows = Object.entries(presets).filter(([, look]) => isPrint(look) === listsPrints);
  const parts = readFileSync(path, "utf8").split(/\| Preset +\| Options +\|\n(?:\|.*\n)*/);
  expect(parts).toHaveLength(2);
  await expect(parts.join(table(["Preset", "Options"], rows.map(row)))).toMatchFileSnapshot(path);
});
