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
  return `| \`${name}\` | ${changed.map((entry) => `\`${code(entry)}\``).join(", ") || "None"} |\n`;
}

const isPrint = ({ pattern, outline }) => pattern !== "none" || outline > 0;

test.each([
  ["look.md", false],
  ["print.md", true],
])("%s lists the values of its presets", async (page, listsPrints) => {
  const path = join(checkout, "docs", page);
  const rows = Object.entries(presets).filter(([, look]) => isPrint(look) === listsPrints);
  const [before, head, after] = readFileSync(path, "utf8").split(
    /(\| Preset \| Options \|\n.*\n)(?:\|.*\n)*/,
  );
  await expect(before + head + rows.map(row).join("") + after).toMatchFileSnapshot(path);
});
