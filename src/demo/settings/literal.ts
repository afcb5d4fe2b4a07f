/** Returns a setting as JavaScript source. The setting's name tells whether a number is a colour. */
export function literal(value: unknown, name = ""): string {
  if (typeof value === "number") {
    return /Color|Tint/.test(name) ? `0x${value.toString(16).padStart(6, "0")}` : `${+value.toFixed(5)}`;
  }
  if (Array.isArray(value)) return `[${value.map((each) => literal(each, name)).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, each]) => `${key}: ${literal(each, key)}`);
  if (entries.length === 0) return "{}";
  return entries.length > 3 ? `{\n  ${entries.join(",\n  ")},\n}` : `{ ${entries.join(", ")} }`;
}
