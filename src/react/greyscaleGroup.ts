import type { ThreeElements } from "@react-three/fiber";
import { createElement, type ReactElement, type Ref, useImperativeHandle, useRef } from "react";
import type { Group } from "three";
import { type GreyscaleOptions, handleOptions } from "../core/handles/options.js";
import type { OrRef } from "./refs.js";

export type GreyscaleProps = GreyscaleOptions & ThreeElements["group"];

const table = /* @__PURE__ */ handleOptions(false);

/** `<Greyscale>`, for either renderer. */
export function useGreyscaleGroup(
  useGreyscale: (target: OrRef<Group>, options: GreyscaleOptions) => unknown,
  { ref, ...props }: GreyscaleProps,
): ReactElement {
  const entries = Object.entries(props);
  const group = useRef<Group>(null);
  useGreyscale(group, Object.fromEntries(entries.filter(([name]) => Object.hasOwn(table, name))));
  useImperativeHandle(ref as Ref<Group>, () => group.current as Group, []);
  const groupProps = Object.fromEntries(entries.filter(([name]) => !Object.hasOwn(table, name)));
  return createElement("group", { ...groupProps, ref: group });
}
