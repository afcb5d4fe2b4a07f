import { useThree } from "@react-three/fiber";
import { type Ref, useImperativeHandle, useLayoutEffect, useMemo } from "react";
import type { NoirRendererOptions } from "../core/passes/options.js";
import { NoirRenderer } from "../webgl/passes/NoirRenderer.js";
import { changedProps } from "./changedProps.js";
import { redirectRenders } from "./redirectRenders.js";

interface NoirProps extends NoirRendererOptions {
  /** Gets the `NoirRenderer`, for `useFrame`. */
  ref?: Ref<NoirRenderer>;
}

/**
 * The full-scene pass, with no composer. Inside drei's `View` it acts on that view, and beside views on all that
 * have none of their own. It takes the options of `NoirRenderer`.
 * @example
 * <Canvas><Street /><Noir {...presets.noir} /></Canvas>
 */
export function Noir({ ref, ...options }: NoirProps): null {
  const renderer = useThree((state) => state.gl);
  const scene = useThree((state) => state.scene);
  const isRoot = useThree((state) => !state.previousRoot);
  const invalidate = useThree((state) => state.invalidate);
  // It holds nothing on the GPU until it draws, so React may drop one.
  const pass = useMemo(() => ({ noir: new NoirRenderer(renderer), options: {} }), [renderer]);
  useImperativeHandle(ref, () => pass.noir, [pass]);

  useLayoutEffect(() => {
    const changes = changedProps(pass.options, options);
    if (!changes) return;
    pass.noir.setValues(changes);
    pass.options = options;
    invalidate();
  });
  useLayoutEffect(() => {
    const stop = redirectRenders(renderer, { scene, noir: pass.noir, isRoot });
    invalidate();
    return () => {
      stop();
      pass.noir.dispose();
      invalidate();
    };
  }, [renderer, scene, isRoot, pass, invalidate]);
  return null;
}
