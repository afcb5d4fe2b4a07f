import type { ThreeElements } from "@react-three/fiber";
import { useFrame, useThree } from "@react-three/fiber";
import {
  createElement,
  type ReactElement,
  type Ref,
  type RefObject,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import type { Group } from "three";
import type { GreyscaleHandle, HandleRoot } from "../core/handles/Handle.js";
import { type GreyscaleOptions, handleOptions } from "../core/handles/Handle.js";
import type { HandleManager } from "../core/handles/HandleManager.js";
import type { OrRef } from "./props.js";
import { resolveRef } from "./props.js";
import { SharedHandle } from "./SharedHandle.js";

export type HandleRef = RefObject<GreyscaleHandle | null>;

/** Keeps one hook's options applied to the object or material that the hook currently points to. */
class HandleBinding {
  readonly ref: HandleRef = { current: null };
  target: HandleRoot | undefined;
  private shared: SharedHandle | undefined;

  constructor(private readonly handles: HandleManager) {}

  /** Applies the options, and returns whether the picture may have changed. */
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

/** Implements `useGreyscale` for either renderer. */
export function useHandle(
  handles: HandleManager,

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
    // drei's `<Instance>` is never drawn itself, so its `onBeforeRender` would never supply the renderer.
    handles.support.adapter.attach(renderer);
    if (binding.update(resolveRef(target), options)) invalidate();
  });
  // A ref can change without this component rendering, as when its object leaves Suspense.
  useFrame(() => {
    if (resolveRef(target) !== binding.target) binding.update(resolveRef(target), options);
  }, -1);
  return binding.ref;
}

export type GreyscaleProps = GreyscaleOptions & ThreeElements["group"];

const table = /* @__PURE__ */ handleOptions(false);

/** Implements `<Greyscale>` for either renderer. */
export function useGreyscaleGroup(handles: HandleManager, { ref, ...props }: GreyscaleProps): ReactElement {
  const entries = Object.entries(props);
  const group = useRef<Group>(null);
  useHandle(handles, group, Object.fromEntries(entries.filter(([name]) => Object.hasOwn(table, name))));
  useImperativeHandle(ref as Ref<Group>, () => group.current as Group, []);
  const groupProps = Object.fromEntries(entries.filter(([name]) => !Object.hasOwn(table, name)));
  return createElement("group", { ...groupProps, ref: group });
}
