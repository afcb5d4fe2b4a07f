import {
  Box3,
  DirectionalLight,
  FogExp2,
  Group,
  HemisphereLight,
  MathUtils,
  type Object3D,
  PointLight,
  Vector3,
} from "three";
import { fadeDownwards } from "../paint.js";
import type { Staging, Subject } from "../Subject.js";
import { streetHome } from "../settings/settings.js";
import { halo, place } from "../shapes.js";
import { diner, hotel, neighbours, neonSign, skyline } from "./buildings.js";
import { bollards, detective, ground, postbox, streetLamp, umbrella } from "./props.js";
import { taxi, taxiPaint } from "./taxi.js";
import { disc } from "./textures.js";
import { rain, steam } from "./weather.js";

/** Opacities from the moon's centre outwards: a hard disc in a soft ring. */
const moonlight = Array.from({ length: 32 }, (_, i) => (i < 7 ? 1 : 0.25 * (1 - i / 31) ** 3));

/** Builds a wet street at night. */
export function buildStreet(staging: Staging): Subject {
  MathUtils.seededRandom(1946);
  const glow = disc(1, 0.3, 0.11, 0.04, 0.01, 0);
  const paint = taxiPaint();
  // Links store these names, so they never change.
  const items = new Map<string, Object3D>([
    ["Taxi", place(taxi(paint, glow), [4.3, 0, 6], -0.72)],
    ["Umbrella", place(umbrella(), [-1.9, 0.02, 4.6], -0.1)],
    ["Detective", place(detective(), [0.65, 0.15, 2.2], 0.35)],
    ["Street lamp", place(streetLamp(glow), [-3, 0.15, 2.75])],
    ["Postbox", place(postbox(), [2.2, 0.15, 1.1])],
    ["Hotel sign", neonSign([..."HOTEL"], "#ff2bd6", 3.3, [2.7, 5.2, 0.75]).rotateY(-1.1)],
    ["Diner sign", neonSign(["DINER"], "#19e0ff", 1.15, [6.6, 4.15, 0.95]).rotateY(-0.15)],
    ["Diner", diner()],
    ["Hotel", hotel()],
    ["Other houses", neighbours()],
    ["Bollards", bollards()],
    ["Road", ground()],
  ]);
  const weather = [rain(), steam(disc(1, 0.75, 0.3, 0.08, 0))];
  weather[1].object.position.set(9, 0, 6.4);

  const root = new Group().add(
    ...items.values(),
    ...weather.map(({ object }) => object),
    skyline(),
    halo(disc(...moonlight), "#dfe9ff", 18, [50, 27, -40]),
    new HemisphereLight("#6f8fd8", "#2a2630", 0.7),
    place(new DirectionalLight("#b4c8ff", 1.25), [-8, 9, 7]),
    place(new PointLight("#ffc266", 16, 14), [6.5, 2.1, 1.3]),
  );
  return {
    name: "Night street",
    root,
    items,
    materials: new Map([["Taxi paint", [paint]]]),
    staging,
    home: streetHome,
    // Above the pavement, and in front of the houses.
    limits: {
      camera: new Box3(new Vector3(-30, 0.3, 1.6), new Vector3(35, 30, 40)),
      target: new Box3(new Vector3(-10, 0.3, 0), new Vector3(14, 10, 10)),
    },
    reach: 3.2,
    background: fadeDownwards("#060b22", "#14275a", "#2b4a7c", "#1a2a4a"),
    fog: new FogExp2("#1a2a4a", 0.016),
    animate(seconds) {
      for (const each of weather) each.animate(seconds);
    },
  };
}
