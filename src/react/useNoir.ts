import { useThree } from "@react-three/fiber";
import { type Ref, useImperativeHandle, useLayoutEffect, useMemo } from "react";
import type { Camera, Object3D } from "three";
import { warnOnce } from "../core/messages.js";
import type { NoirRendererOptions } from "../core/passes/NoirRendererBase.js";
import { changedProps, type OrRef, resolveRef } from "./props.js";
import { redirectRenders } from "./redirectRenders.js";

interface Pass {
  setValues(options: NoirRendererOptions): unknown;
  render(scene: Object3D, camera: Camera): void;
  dispose(): void;
}

export interface NoirProps<NoirRenderer> extends Omit<NoirRendererOptions, "keepObjects" | "outlineObjects"> {
  /** Objects, or refs to them, that stay in colour. They skip the formula and get the rest of the look. */
  keepObjects?: readonly OrRef<Object3D>[];
  /** Objects, or refs to them, that alone are outlined. */
  outlineObjects?: readonly OrRef<Object3D>[] | null;
  /** Receives the `NoirRenderer`, for use in `useFrame`. */
  ref?: Ref<NoirRenderer>;
}

/** Implements `<Noir>` for either renderer. */
export function useNoir<Renderer, NoirRenderer extends Pass>(
  NoirRenderer: new (renderer: Renderer) => NoirRenderer,
  isOnScreen: (renderer: Renderer) => boolean,
  { ref, ...props }: NoirProps<NoirRenderer>,
): null {
  const renderer = useThree((state) => state.gl);
  const scene = useThree((state) => state.scene);
  const isRoot = useThree((state) => !state.previousRoot);
  const getState = useThree((state) => state.get);
  const invalidate = useThree((state) => state.invalidate);
  // The pass allocates nothing on the GPU until it renders, so React may safely discard one.
  const pass = useMemo(
    () => ({ noir: new NoirRenderer(renderer as Renderer), props: {} as typeof props }),
    [renderer, NoirRenderer],
  );
  useImperativeHandle(ref, () => pass.noir, [pass]);

  useLayoutEffect(() => {
    const changes = changedProps(pass.props, props);
    if (!changes) return;
    pass.noir.setValues({ ...changes, ...objectsOf(changes) } as NoirRendererOptions);
    pass.props = props;
    invalidate();
  });
  useLayoutEffect(() => {
    const stop = redirectRenders(renderer, isOnScreen as (renderer: unknown) => boolean, {
      scene,
      isRoot,
      ownsCamera: (camera) => camera === getState().camera,
      onComposed() {
        if (pass.props.keepObjects?.length || pass.props.outline)
          warnOnce(
            pass,
            "beside a composer, <Noir> cannot keep objects or draw outlines. Use <Greyscale> to choose what is grey, and a NoirEffect in the composer for outlines.",
          );
      },
      render(drawn, camera) {
        // A ref can change without this component rendering.
        pass.noir.setValues(objectsOf(pass.props));
        pass.noir.render(drawn, camera);
      },
    });
    invalidate();
    return () => {
      stop();
      pass.noir.dispose();
      invalidate();
    };
  }, [renderer, scene, isRoot, pass, getState, invalidate, isOnScreen]);
  return null;
}

/** Returns the options that list objects, with each ref replaced by its object. */
function objectsOf(props: Omit<NoirProps<unknown>, "ref">): NoirRendererOptions {
  const lists = (["keepObjects", "outlineObjects"] as const).flatMap((name) => {
    const list = props[name];
    return Array.isArray(list) ? [[name, list.flatMap((each) => resolveRef<Object3D>(each) ?? [])]] : [];
  });
  return Object.fromEntries(lists);
}
