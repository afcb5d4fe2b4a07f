import { useFrame, useThree } from "@react-three/fiber";
import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import type { Object3D } from "three";
import type { GreyscaleHandle, GreyscaleOptions } from "../core/handles/options.js";
import { applyGreyscale, host } from "../webgl/handles/applyGreyscale.js";
import { changedProps } from "./changedProps.js";

type Target = Object3D | RefObject<Object3D | null | undefined> | null | undefined;

/** Hooks on one object share its handle, and the last to leave disposes of it. */
const userCounts = /* @__PURE__ */ new WeakMap<GreyscaleHandle, number>();

function countUser(handle: GreyscaleHandle, change: 1 | -1): number {
  const count = (userCounts.get(handle) ?? 0) + change;
  userCounts.set(handle, count);
  return count;
}

/** Keeps one handle on whatever object a hook is given. */
class HandleBinding {
  object: Object3D | null = null;
  options: GreyscaleOptions = {};

  constructor(private readonly ref: RefObject<GreyscaleHandle | null>) {}

  /** Returns whether the picture may have changed. */
  update(object: Object3D | null, options: GreyscaleOptions): boolean {
    const { ref } = this;
    const changes = changedProps(this.options, options);
    const hasMoved = object !== this.object;
    if (hasMoved) {
      if (ref.current && countUser(ref.current, -1) === 0) ref.current.dispose();
      // Cleared first, in case a bad option throws.
      ref.current = this.object = null;
      ref.current = object && applyGreyscale(object, options);
      if (ref.current) countUser(ref.current, 1);
    } else if (changes) {
      ref.current?.setValues(changes);
    }
    this.object = object;
    this.options = options;
    return hasMoved || changes !== undefined;
  }
}

const objectOf = (target: Target): Object3D | null =>
  (target && "current" in target ? target.current : target) ?? null;

/**
 * Greys an object, or the object of a ref, while the component is mounted. It returns a ref to the handle, for
 * `useFrame`. A changed option sets that property, and a removed one goes back to its default.
 * @example
 * const handle = useGreyscale(meshRef, { intensity: 0.5 });
 */
export function useGreyscale(
  target: Target,
  options: GreyscaleOptions = {},
): RefObject<GreyscaleHandle | null> {
  const renderer = useThree((state) => state.gl);
  const invalidate = useThree((state) => state.invalidate);
  const handle = useRef<GreyscaleHandle | null>(null);
  const [binding] = useState(() => new HandleBinding(handle));

  useLayoutEffect(() => {
    // drei's `<Instance>` is never drawn itself, so no hook of its own would find the renderer.
    host.meet(renderer);
    if (binding.update(objectOf(target), options)) invalidate();
  });
  useLayoutEffect(
    () => () => {
      if (binding.update(null, {})) invalidate();
    },
    [binding, invalidate],
  );
  // A ref can change with no render of this component, as when its object comes out of Suspense.
  useFrame(() => {
    if (objectOf(target) !== binding.object) binding.update(objectOf(target), options);
  }, -1);
  return handle;
}
