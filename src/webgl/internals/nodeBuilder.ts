/** Calls back when WebGPURenderer builds this material: its node builder alone reads `contextNode`. */
export function onNodeBuild(material: object, callback: () => void): void {
  Object.defineProperty(material, "contextNode", { configurable: true, get: callback });
}
