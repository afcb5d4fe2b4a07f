import type { Object3D } from "three";
import { warnOnce } from "../messages.js";
import { runningHookOwner } from "./renderHooks.js";

type Text = Object3D & { _prepareForRender?(...parameters: unknown[]): void };

const watched = new WeakSet<object>();

/** A member of troika's `BatchedText` is in no scene and is never drawn. The batch has it fill in its own material. */
export function warnIfBatched(text: Text, hasHandle: () => boolean): void {
  const { _prepareForRender: prepare } = text;
  if (!prepare || watched.has(text)) return;
  watched.add(text);
  text._prepareForRender = function (...parameters) {
    if (!text.parent && runningHookOwner() !== text && hasHandle()) {
      warnOnce(
        text,
        "a member of a BatchedText is drawn by its batch, and stays in colour. Grey the BatchedText instead.",
      );
    }
    prepare.apply(this, parameters);
  };
}
