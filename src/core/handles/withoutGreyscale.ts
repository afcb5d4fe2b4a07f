import { throwInvalid } from "../messages.js";

let depth = 0;

export const areHandlesOff = (): boolean => depth > 0;

/**
 * Runs a function with every handle turned off, and returns its result. Use it for picking, or for a thumbnail in
 * colour. Calls may nest. The handles come back as soon as the function returns or throws, so render before any
 * `await`.
 * @example
 * withoutGreyscale(() => renderer.render(scene, pickingCamera));
 */
export function withoutGreyscale<Result>(callback: () => Result): Result {
  if (typeof callback !== "function") throwInvalid("callback", callback, "a function");
  depth++;
  try {
    return callback();
  } finally {
    depth--;
  }
}
