import {
  Color,
  DirectionalLight,
  InstancedMesh,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  PlaneGeometry,
  Scene,
  Sphere,
  type WebGLRenderer,
} from "three";
import { applyGreyscale, NoirRenderer, presets } from "three-noir";
import { camera, createRenderer, destroyRenderer, finish } from "./scene.js";
import { describeRatio, interleave, median } from "./statistics.js";
import { table } from "./table.js";

/** Sets a scene up. It may return a pass to render through, or what to do before each frame. */
type Variant = (scene: Scene, renderer: WebGLRenderer) => unknown;

const speck = new PlaneGeometry(0.01, 0.01);
const instanceCount = 100_000;

function meshes(count: number): Object3D[] {
  const material = new MeshStandardMaterial({ color: "red" });
  return Array.from({ length: count }, (_, i) => new Mesh(speck, material).translateX(Math.sin(i)));
}

/** The time that the main thread spends on a frame. The GPU's share is waited for off the clock. */
async function compare(
  name: string,
  populate: () => Object3D[],
  variants: Record<string, Variant>,
  rounds: number,
  draws = true,
): Promise<string[][]> {
  const entries = Object.entries<Variant>({ plain: () => {}, ...variants });
  // One renderer each, since applyGreyscale adds its checks to any renderer that draws its objects.
  const renderers = entries.map(() => createRenderer([64, 64]));
  if (!draws) for (const renderer of renderers) renderer.getContext().drawElements = () => {};
  const timers = entries.map(([, setUp], i) => {
    const scene = new Scene().add(...populate(), new DirectionalLight());
    // Once there is a ghost, the library attaches to every renderer whose scene has no hook of its own.
    if (i === 0) scene.onBeforeRender = () => {};
    const update = setUp(scene, renderers[i]);
    const drawer = update instanceof NoirRenderer ? update : renderers[i];
    return (): number => {
      const start = performance.now();
      if (typeof update === "function") update();
      drawer.render(scene, camera);
      const time = performance.now() - start;
      finish(renderers[i]);
      return time;
    };
  });
  const times = await interleave(timers, rounds);
  renderers.forEach(destroyRenderer);
  return entries.map(([variant], i) => [
    `${name}, ${variant}`,
    median(times[i]).toFixed(2),
    describeRatio(times[i], times[0]),
  ]);
}

const objectVariants: Record<string, Variant> = {
  "one handle": (scene) => applyGreyscale(scene),
  "one handle, with a look and a region": (scene) =>
    applyGreyscale(scene, { ...presets.noir, region: new Sphere(undefined, 0.5) }),
  "a handle each"({ children }) {
    for (const [i, child] of children.entries()) applyGreyscale(child, { intensity: i / children.length });
  },
  "NoirRenderer, half of them in keepObjects": ({ children }, renderer) =>
    new NoirRenderer(renderer, { keepObjects: children.filter((_, i) => i % 2) }),
};

/** These draw each mesh twice. They come last, since their stand-in materials slow three's own code for the rest of the page. */
const redrawVariants: Record<string, Variant> = {
  "one ghost": (scene) => applyGreyscale(scene, { opacity: 0.25 }),
  "NoirRenderer, outline": (_, renderer) => new NoirRenderer(renderer, { outline: 1 }),
};

const instanceVariants: Record<string, Variant> = {
  "setIntensityAt on each"({ children: [mesh] }) {
    const handle = applyGreyscale(mesh);
    let frame = 0;
    return (): void => {
      for (let i = 0; i < instanceCount; i++) handle.setIntensityAt(i, ((i + frame) % 100) / 100);
      frame++;
    };
  },
  "three's setColorAt on each"({ children }) {
    const mesh = children[0] as InstancedMesh;
    const color = new Color();
    return (): void => {
      for (let i = 0; i < instanceCount; i++) mesh.setColorAt(i, color.setScalar((i % 100) / 100));
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    };
  },
};

export async function measureCpu(rounds: number): Promise<string> {
  const instances = (): Object3D[] => [new InstancedMesh(speck, new MeshStandardMaterial(), instanceCount)];
  const instanceRows = await compare("100,000 instances", instances, instanceVariants, 3 * rounds);
  const rows: string[][] = [];
  for (const variants of [objectVariants, redrawVariants]) {
    rows.push(
      ...(await compare("2,000 objects", () => meshes(2000), variants, 20 * rounds)),
      ...(await compare("2,000 objects, no GL draws", () => meshes(2000), variants, 20 * rounds, false)),
      ...(await compare("20,000 objects", () => meshes(20_000), variants, 3 * rounds)),
    );
  }
  // A plain frame of one draw is too short for the clock, so a ratio to it means nothing.
  rows.push(...instanceRows.map(([name, time]) => [name, time, ""]));
  return table("CPU time of a frame, on one material", ["", "ms", "over plain"], rows);
}
