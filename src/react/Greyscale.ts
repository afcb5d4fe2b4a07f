import type { ThreeElements } from "@react-three/fiber";
import { createElement, type ReactElement, type Ref, useImperativeHandle, useRef } from "react";
import type { Group } from "three";
import { type GreyscaleOptions, handleOptions } from "../core/handles/options.js";
import { useGreyscale } from "./useGreyscale.js";

const table = /* @__PURE__ */ handleOptions(false);

/**
 * A group that greys its children. It takes the options of `applyGreyscale`, and the props of a `<group>`.
 * @example
 * <Greyscale intensity={isSelected ? 0 : 1}><Chair /></Greyscale>
 */
export function Greyscale({ ref, ...props }: GreyscaleOptions & ThreeElements["group"]): ReactElement {
  const entries = Object.entries(props);
  const group = useRef<Group>(null);
  useGreyscale(group, Object.fromEntries(entries.filter(([name]) => Object.hasOwn(table, name))));
  useImperativeHandle(ref as Ref<Group>, () => group.current as Group, []);
  const groupProps = Object.fromEntries(entries.filter(([name]) => !Object.hasOwn(table, name)));
  return createElement("group", { ...groupProps, ref: group });
}
