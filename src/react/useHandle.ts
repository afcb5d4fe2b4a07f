import { useFrame, useThree } from "@react-three/fiber";
import { type RefObject, useLayoutEffect, useState } from "react";
import type { Handles } from "../core/handles/Handles.js";
import type { GreyscaleHandle, GreyscaleOptions, Target } from "../core/handles/options.js";
import type { RendererHost } from "../core/internals/meetRenderers.js";
import { type OrRef, resolveRef } from "./refs.js";
import { SharedHandle } from "./SharedHandle.js";

export type HandleRef = RefObject<GreyscaleHandle | null>;

/** Keeps one hook's options on whatever it is given. */
class HandleBinding {
  readonly ref: HandleRef = { current: null };
  target: Target | undefined;
  private shared: SharedHandle | undefined;

  constructor(private readonly handles: Handles) {}

  /** Returns whether the picture may have changed. */
  update(target: Target | undefined, options: GreyscaleOptions): boolean {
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
  handles: Handles,
  host: RendererHost,
  target: OrRef<Target>,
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
    host.meet(renderer);
    if (binding.update(resolveRef(target), options)) invalidate();
  });
  // A ref can change with no render of this component, as when its object comes out of Suspense.
  useFrame(() => {
    if (resolveRef(target) !== binding.target) binding.update(resolveRef(target), options);
  }, -1);
  return binding.ref;
}
