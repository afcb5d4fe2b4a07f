import type { ReactElement } from "react";
import type { GreyscaleOptions, HandleRoot } from "./core/handles/Handle.js";
import type { OrRef } from "./react/props.js";
import { type GreyscaleProps, type HandleRef, useGreyscaleGroup, useHandle } from "./react/useHandle.js";
import { type NoirProps, useNoir } from "./react/useNoir.js";
import { handles } from "./webgl/handles/applyGreyscale.js";
import { isOnScreen } from "./webgl/internals/destination.js";
import { NoirRenderer } from "./webgl/passes/NoirRenderer.js";

/**
 * Greys an object or a material while the component is mounted. It also accepts a ref, and returns a ref to the handle
 * for use in `useFrame`. A changed option sets that property, and a removed one returns to its default.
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
 * Applies the full-scene pass without a composer. Inside drei's `View` or `RenderTexture` it converts that view. At the
 * root it converts every view that has no `<Noir>` of its own. It takes the options of `NoirRenderer`.
 * @example
 * <Canvas><Street /><Noir {...presets.noir} /></Canvas>
 */
export function Noir(props: NoirProps<NoirRenderer>): null {
  return useNoir(NoirRenderer, isOnScreen, props);
}
