import { type Material, REVISION } from "three";

/** The most items of a list that a message shows. A list may contain every byte of a picture. */
const maxItems = 6;

function describe(value: unknown): string {
  if (typeof value === "string") return `"${value.length > 80 ? `${value.slice(0, 80)}…` : value}"`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const items: unknown[] = Array.prototype.slice.call(value, 0, maxItems + 1);
    return `[${items.map((item, i) => (i < maxItems ? describeShallow(item) : "…")).join(", ")}]`;
  }
  const fields = Object.entries(value).slice(0, maxItems);
  return `{ ${fields.map(([key, field]) => `${key}: ${describeShallow(field)}`).join(", ")} }`;
}

/** Describes a value without entering nested objects, which may be huge or circular. */
function describeShallow(value: unknown): string {
  return typeof value === "object" && value !== null ? "{…}" : describe(value);
}

export function throwInvalid(name: string, value: unknown, expected: string): never {
  throw new TypeError(`three-noir: ${name} must be ${expected}, but got ${describe(value)}.`);
}

export function oneOf(choices: readonly string[]): string {
  return `one of ${choices.map(describe).join(", ")}`;
}

/** Returns the number of letters to insert, delete or replace to turn one word into another. */
function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, i) => i);
  for (const letter of from) {
    const above = row;
    row = [above[0] + 1];
    for (let i = 0; i < to.length; i++)
      row.push(Math.min(above[i] + Number(letter !== to[i]), above[i + 1] + 1, row[i] + 1));
  }
  return row[to.length];
}

/** Describes an unknown option, with the nearest known name if it is near enough to be a misspelling. */
export function unknownOption(name: string, known: readonly string[]): string {
  const typed = name.slice(0, 80).toLowerCase();
  const distances = known.map((each) => editDistance(typed, each.toLowerCase()));
  const least = Math.min(...distances);
  const hint =
    least <= Math.max(2, typed.length / 3)
      ? `Did you mean "${known[distances.indexOf(least)]}"?`
      : "docs/reference.md lists the options.";
  return `${describe(name)} is not an option here. ${hint}`;
}

export function requireScene(scene: unknown, camera: unknown): void {
  if (!Object(scene).isObject3D) throwInvalid("scene", scene, "a Scene or another Object3D");
  if (!Object(camera).isCamera) throwInvalid("camera", camera, "a Camera");
}

export function warn(message: string): void {
  console.warn(`three-noir: ${message}`);
}

const warned = /* @__PURE__ */ new WeakMap<object, Set<string>>();

/** Logs a warning once per subject, for problems that are detected in every frame. */
export function warnOnce(subject: object, message: string): void {
  const messages = warned.get(subject) ?? new Set();
  if (messages.has(message)) return;
  warned.set(subject, messages.add(message));
  warn(message);
}

export function needsWebGL(name: string, alternative: string): string {
  return `${name} needs WebGLRenderer. With WebGPURenderer, import ${alternative} from "three-noir/tsl".`;
}

export function needsWebGPU(name: string, alternative: string): string {
  return `${name} needs WebGPURenderer. With WebGLRenderer, import ${alternative} from "three-noir".`;
}

export const labelOf = ({ type, name, uuid }: Material): string => `${type} "${name || uuid}"`;

/** Throws a clear error if three lacks any of the private functions that the caller is about to wrap. */
export function requireInternals(parts: Record<string, unknown>): void {
  const missing = Object.keys(parts).filter((name) => typeof parts[name] !== "function");
  if (missing.length === 0) return;
  throw new Error(
    `three-noir: three r${REVISION} has no ${missing.join(" or ")}, so this release cannot work with it. Update three-noir, or use an earlier three.`,
  );
}

/** Tells whether the value is a `WebGPURenderer`, on either of its backends. */
export function isNodeRenderer(renderer: unknown): boolean {
  return Object(renderer).isRenderer === true;
}

/** Throws if a part of the WebGL entry was given a `WebGPURenderer`. */
export function requireWebGL(renderer: unknown, name: string, alternative = "noir"): void {
  if (isNodeRenderer(renderer)) throw new TypeError(`three-noir: ${needsWebGL(name, alternative)}`);
}

/** Throws if a part of the TSL entry was given a `WebGLRenderer`. */
export function requireWebGPU(renderer: unknown, name: string, alternative: string): void {
  if (Object(renderer).isWebGLRenderer) throw new TypeError(`three-noir: ${needsWebGPU(name, alternative)}`);
}
