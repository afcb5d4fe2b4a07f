import {
  DataTexture,
  DirectionalLight,
  HemisphereLight,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  Scene,
  Sphere,
  SphereGeometry,
} from "three";
import { applyGreyscale, presets } from "three-noir";
import { camera, createRenderer, destroyRenderer, finish } from "./scene.js";
import { describeRatio, interleave, median } from "./statistics.js";
import { table } from "./table.js";

const ball = new SphereGeometry();
const map = Object.assign(new DataTexture(new Uint8Array([200, 100, 50, 255])), { needsUpdate: true });
const kinds = [
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  MeshStandardMaterial,
  MeshPhysicalMaterial,
];
const settings = [{}, { map }, { map, alphaTest: 0.5 }, { map, aoMap: map, transparent: true }];

/** Browsers and drivers cache programs, so each shader gets a number that none has had. */
function uncached(material: Material): Material {
  const factor = (1 + Math.random() / 100).toFixed(9);
  material.customProgramCacheKey = () => factor;
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace(
      "#include <begin_vertex>",
      `$&\ntransformed *= ${factor};`,
    );
    shader.fragmentShader = shader.fragmentShader.replace(
      "#include <opaque_fragment>",
      `$&\ngl_FragColor.g *= ${factor};`,
    );
  };
  return material;
}

const variants: Record<string, (scene: Scene) => unknown> = {
  plain: () => {},
  greyed: applyGreyscale,
  "with the look and a region": (scene) =>
    applyGreyscale(scene, { ...presets.noir, region: new Sphere(undefined, 3) }),
};

/** The first frame of a scene, which is spent on compiling. */
export async function measureCompile(rounds: number): Promise<string> {
  const renderer = createRenderer([64, 64]);
  const timers = Object.values(variants).map((setUp) => (): number => {
    const materials = kinds.flatMap((Kind) => settings.map((options) => uncached(new Kind(options))));
    const meshes = materials.map((material) => new Mesh(ball, material));
    const scene = new Scene().add(...meshes, new DirectionalLight(), new HemisphereLight());
    const start = performance.now();
    setUp(scene);
    renderer.render(scene, camera);
    finish(renderer);
    const time = performance.now() - start;
    for (const material of materials) material.dispose();
    return time;
  });
  const times = await interleave(timers, rounds);
  destroyRenderer(renderer);
  return table(
    "applyGreyscale: the first frame of 20 different materials",
    ["", "ms", "over plain"],
    Object.keys(variants).map((name, i) => [
      name,
      median(times[i]).toFixed(0),
      describeRatio(times[i], times[0]),
    ]),
  );
}
