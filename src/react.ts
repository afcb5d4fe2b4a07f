import type { ReactElement } from "react";
import type { GreyscaleOptions, HandleRoot } from "./core/handles/Handle.js";
import type { OrRef } from "./react/props.js";
import { type GreyscaleProps, type HandleRef, useGreyscaleGroup, useHandle } from "./react/useHandle.js";
import { type NoirProps, useNoir } from "./react/useNoir.js";
import { handles } from "./webgl/handles/applyGreyscale.js";
import { isOnScreen } from "./webgl/internals/destination.js";
import { NoirRenderer } from "./webgl/passes/NoirRenderer.js";

/**
 * Greys an object or a material, or that of a ref, while the component is mounted. It returns a ref to the handle,
 * for `useFrame`. A changed option sets that property, and a removed one goes back to its default.
 * @example
 * const handle = useGreyscale(meshRef, { intensity: 0.5 });
 */
export function useGreyscale(target: OrRef<HandleRoot>, options: GreyscaleOptions = {}): HandleRef {
  return useHandle(handles, target, options);
}

/**
 * A group that greys its children. It takes the options of `applyGreyscale`, and the props of a `<group>`.
 * @example
 * <Greyscale intensity={isSelected ? 0 : 1}><Chair /></Greyscale>
 */
export function Greyscale(props: GreyscaleProps): ReactElement {
  return useGreyscaleGroup(handles, props);
}

/**
 * The full-scene pass, with no composer. Inside drei's `View` or `RenderTexture` it acts on that picture, and at the
 * root on all that reaches the canvas and has none of its own. It takes the options of `NoirRenderer`.
 * @example
 * <Canvas><Street /><Noir {...presets.noir} /></Canvas>
 */
export function Noir(props: NoirProps<NoirRenderer>): null {
  return useNoir(NoirRenderer, isOnScreen, props);
}
