import { type Scene, Sphere, Vector3 } from "three";
import { type applyGreyscale, type GreyscaleOptions, type NoirOptions, presets } from "three-noir";
import type { Subject } from "../scene.js";
import type { Expected } from "./checkPicture.js";

/** What a look must draw. */
export function expectedOf(options: NoirOptions): Expected {
  const look = { ...presets.plain, ...options };
  const isToned = (["shadowTint", "highlightTint", "inkColor", "paperColor"] as const).some(
    (name) => look[name] !== presets.plain[name],
  );
  return {
    color: look.keepColor !== null ? "some" : isToned ? "toned" : "none",
    formula: look.formula as Expected["formula"],
    isExact: JSON.stringify(look) === JSON.stringify(presets.plain),
    vignette: look.vignette > 0.4,
    marks: look.pattern !== "none",
    isLineArt: look.lift === 1,
  };
}

const sphereAt = (x: number): Sphere => new Sphere(new Vector3(x, 0, 0), 1.5);

const handleLooks: Record<string, GreyscaleOptions> = {
  plain: {},
  noir: presets.noir,
  "exposure: -2": { exposure: -2 },
  lines: { pattern: "lines" },
  dots: { pattern: "dots" },
  clay: { clay: 1 },
  "one sphere": { region: sphereAt(0) },
  "eight spheres": { region: Array.from({ length: 8 }, (_, i) => sphereAt(1.8 * (i - 3.5))) },
};

/** A scene under each handle that is measured, and what it must draw. */
export function handleScenes(
  createScene: Subject,
  apply: typeof applyGreyscale,
): [name: string, expected: Expected, scene: Scene][] {
  const overlapping = createScene();
  apply(overlapping);
  apply(overlapping.children[0], { region: sphereAt(0), intensity: 0 });
  return [
    ...Object.entries(handleLooks).map(([name, options]): [string, Expected, Scene] => {
      const scene = createScene();
      apply(scene, options);
      return [`a handle, ${name}`, options.region ? { color: "some" } : expectedOf(options), scene];
    }),
    ["two handles that overlap", { color: "some" }, overlapping],
  ];
}
