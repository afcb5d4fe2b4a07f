/** A Markdown table with aligned columns, which reads well as plain text too. */
export function table(title: string, head: string[], rows: string[][]): string {
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column].length)));
  const line = (row: string[]): string => `| ${row.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`;
  return [title, "", ...[head, widths.map((width) => "-".repeat(width)), ...rows].map(line)].join("\n");
}
