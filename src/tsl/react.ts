import type { ReactElement } from "react";
import type { GreyscaleOptions, HandleRoot } from "../core/handles/Handle.js";
import type { OrRef } from "../react/props.js";
import { type GreyscaleProps, type HandleRef, useGreyscaleGroup, useHandle } from "../react/useHandle.js";
import { type NoirProps, useNoir } from "../react/useNoir.js";
import { handles } from "../webgpu/handles/applyGreyscale.js";
import { NoirRenderer } from "../webgpu/passes/NoirRenderer.js";
import { isOnScreen } from "../webgpu/rendererState.js";

/**
 * `useGreyscale` for `WebGPURenderer`.
 * @example
 * const handle = useGreyscale(meshRef, { intensity: 0.5 });
 */
export function useGreyscale(target: OrRef<HandleRoot>, options: GreyscaleOptions = {}): HandleRef {
  return useHandle(handles, target, options);
}

/**
 * `<Greyscale>` for `WebGPURenderer`.
 * @example
 * <Greyscale intensity={isSelected ? 0 : 1}><Chair /></Greyscale>
 */
export function Greyscale(props: GreyscaleProps): ReactElement {
  return useGreyscaleGroup(handles, props);
}

/**
 * `<Noir>` for `WebGPURenderer`.
 * @example
 * <Noir {...presets.noir} />
 */
export function Noir(props: NoirProps<NoirRenderer>): null {
  return useNoir(NoirRenderer, isOnScreen, props);
}
