/** Whether this is a `WebGPURenderer`, on either of its back ends. */
export function isNodeRenderer(renderer: unknown): boolean {
  return Object(renderer).isRenderer === true;
}
