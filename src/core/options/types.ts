import type { Color, ColorRepresentation, Vector2, Vector2Like, Vector3, Vector3Like } from "three";

// An option is declared once, as the live property that it becomes. That takes a getter and a setter, since no other
// syntax lets a property take more than it gives: "red" or `undefined` goes in, and a `Color` comes out.

/** What may be given for a property of this type. */
type Given<Value> = Value extends Color
  ? ColorRepresentation
  : Value extends readonly Color[]
    ? readonly ColorRepresentation[]
    : Value extends Vector3
      ? Vector3Like | readonly [number, number, number]
      : Value extends Vector2
        ? Vector2Like | readonly [number, number]
        : Value;

/** What a property's setter takes. `undefined` gives the default. */
export type Input<Value> = Given<Value> | undefined;

/** The options that set some live properties. */
export type OptionsOf<Properties> = { [Name in keyof Properties]?: Given<Properties[Name]> };
