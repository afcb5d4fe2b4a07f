function describe(value: unknown): string {
  if (typeof value === "string") return `"${value}"`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.slice(0, 6).map(describeShallow).join(", ")}]`;
  const fields = Object.entries(value).slice(0, 6);
  return `{ ${fields.map(([key, field]) => `${key}: ${describeShallow(field)}`).join(", ")} }`;
}

/** Stops at nested objects, which may be huge or circular. */
function describeShallow(value: unknown): string {
  return typeof value === "object" && value !== null ? "{…}" : describe(value);
}

export function refuse(name: string, value: unknown, expected: string): never {
  throw new TypeError(`three-noir: ${name} must be ${expected}, but got ${describe(value)}.`);
}

export function oneOf(choices: readonly string[]): string {
  return `one of ${choices.map(describe).join(", ")}`;
}

export function warn(message: string): void {
  console.warn(`three-noir: ${message}`);
}

export function needsWebGL(piece: string, twin: string): string {
  return `${piece} needs WebGLRenderer. With WebGPURenderer, import ${twin} from "three-noir/tsl".`;
}

export function needsWebGPU(piece: string, twin: string): string {
  return `${piece} needs WebGPURenderer. With WebGLRenderer, import ${twin} from "three-noir".`;
}
