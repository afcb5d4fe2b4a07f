import { useFrame, useThree } from "@react-three/fiber";
import { type RefObject, useLayoutEffect, useState } from "react";
import type { HandleManager } from "../core/handles/HandleManager.js";
import type { GreyscaleHandle, GreyscaleOptions, HandleRoot } from "../core/handles/options.js";
import type { RendererAdapter } from "../core/internals/renderHooks.js";
import { type OrRef, resolveRef } from "./refs.js";
import { SharedHandle } from "./SharedHandle.js";

export type HandleRef = RefObject<GreyscaleHandle | null>;

/** Keeps one hook's options on whatever it is given. */
class HandleBinding {
  readonly ref: HandleRef = { current: null };
  target: HandleRoot | undefined;
  private shared: SharedHandle | undefined;

  constructor(private readonly handles: HandleManager) {}

  /** Returns whether the picture may have changed. */
  update(target: HandleRoot | undefined, options: GreyscaleOptions): boolean {
    const hasMoved = target !== this.target;
    if (hasMoved) {
      this.shared?.leave(this);
      this.shared = target && SharedHandle.of(this.handles, target);
      this.ref.current = this.shared?.handle ?? null;
      this.target = target;
    }
    return this.shared?.set(this, options) || hasMoved;
  }
}

/** `useGreyscale`, for either renderer. */
export function useHandle(
  handles: HandleManager,
  adapter: RendererAdapter,
  target: OrRef<HandleRoot>,
  options: GreyscaleOptions,
): HandleRef {
  const renderer = useThree((state) => state.gl);
  const invalidate = useThree((state) => state.invalidate);
  const [binding] = useState(() => new HandleBinding(handles));

  useLayoutEffect(
    () => () => {
      if (binding.update(undefined, {})) invalidate();
    },
    [binding, invalidate],
  );
  useLayoutEffect(() => {
    // drei's `<Instance>` is never drawn itself, so no hook of its own would find the renderer.
    adapter.attach(renderer);
    if (binding.update(resolveRef(target), options)) invalidate();
  });
  // A ref can change with no render of this component, as when its object comes out of Suspense.
  useFrame(() => {
    if (resolveRef(target) !== binding.target) binding.update(resolveRef(target), options);
  }, -1);
  return binding.ref;
}
