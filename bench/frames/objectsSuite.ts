import { BlendFunction, OutlineEffect } from "postprocessing";
import { MeshStandardMaterial } from "three";
import { applyGreyscale, presets } from "three-noir";
import { camera, meshesOf } from "../scene.js";
import { expectedOf } from "./routes.js";
import type { CreateSuite } from "./Suite.js";
import { WebGLDrawings } from "./WebGLDrawings.js";

const opacity = 0.25;

/** Outlines and ghosts, each beside its peer. */
export const objectsSuite: CreateSuite = async (createScene, size, samples) => {
  const drawings = new WebGLDrawings(size, samples);
  const [scene, selected, ghost] = [createScene(), createScene(), createScene()];
  const peer = new OutlineEffect(selected, camera, {
    blendFunction: BlendFunction.ALPHA,
    visibleEdgeColor: 0,
    xRay: false,
  });
  peer.selection.set(meshesOf(selected));
  applyGreyscale(ghost, { opacity });
  const transparent = createScene(
    (color) =>
      new MeshStandardMaterial({ color, roughness: 0.5, opacity, transparent: true, depthWrite: false }),
  );

  return drawings.suiteOf("Outlines and ghosts", [
    ["plain colour frame", { color: "all" }, drawings.plainly(scene)],
    ["NoirRenderer, outline", { color: "none" }, drawings.noirRenderer(scene, { outline: 1 })],
    ["NoirRenderer, lineArt", expectedOf(presets.lineArt), drawings.noirRenderer(scene, presets.lineArt)],
    ["NoirRenderer, manga", expectedOf(presets.manga), drawings.noirRenderer(scene, presets.manga)],
    ["postprocessing: OutlineEffect", { color: "all" }, drawings.effectPass(selected, [peer])],
    ["a ghost", { color: "none" }, drawings.plainly(ghost)],
    [
      "a ghost, with outlines",
      { color: "none", isLineArt: true },
      drawings.noirRenderer(ghost, { outline: 1 }),
    ],
    ["ordinary transparency", { color: "all" }, drawings.plainly(transparent)],
  ]);
};
