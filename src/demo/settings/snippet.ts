import { changedOptions } from "./link.js";
import { literal } from "./literal.js";
import { bloom, lookInUse, type Mode, type Settings, spotColorOptions, usesLook } from "./settings.js";

/** What one mode adds to the scene. */
interface Part {
  /** From the root entry, and then whole lines for any others. */
  names: string[];
  imports?: string[];
  setUp: string;
  /** The statements of each frame, in which `time` is in milliseconds. */
  frame: string[];
}

const plainRender = "renderer.render(scene, camera);";

function sceneCode(isToneMapped: boolean): string {
  return `const renderer = new THREE.WebGLRenderer({ antialias: true });${isToneMapped ? "\nrenderer.toneMapping = THREE.ACESFilmicToneMapping;" : ""}
const camera = new THREE.PerspectiveCamera(45);
camera.position.z = 6;

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();
renderer.domElement.style.display = "block";
document.body.style.margin = "0";
document.body.append(renderer.domElement);

// A stand-in for your own scene.
const mesh = new THREE.Mesh(
  new THREE.TorusKnotGeometry(1, 0.35, 128, 24),
  new THREE.MeshStandardMaterial({ color: 0xe02020 }),
);
const scene = new THREE.Scene().add(mesh, new THREE.HemisphereLight(0xffffff, 0x202020, 3));
scene.background = new THREE.Color(0x4080c0);`;
}

function materialPart({ material }: Settings): Part {
  const { formula, intensity } = material;
  return {
    names: ["applyGreyscale", "GreyscaleMaterial"],
    setUp: `const { map, color } = mesh.material;
mesh.material = new GreyscaleMaterial(${literal(material).replace("{", "{\n  map,\n  color,")});

// The background, and all that keeps its own material.
applyGreyscale(scene, ${literal({ formula, intensity })});
applyGreyscale(mesh, { intensity: 0 });`,
    frame: [plainRender],
  };
}

function objectsPart({ objects, street }: Settings): Part {
  if (street.greyMaterial) {
    const setUp = `// It is grey wherever this material is drawn.\napplyGreyscale(mesh.material, ${literal(objects)});`;
    return { names: ["applyGreyscale"], setUp, frame: [plainRender] };
  }
  return {
    names: ["applyGreyscale"],
    setUp: `// All below this plane is stone. A click makes it rise again.
const region = new THREE.Plane(new THREE.Vector3(0, 1, 0));
applyGreyscale(mesh, { ...${literal(objects)}, region, regionFeather: 0.15 });
let start = performance.now();
addEventListener("click", () => (start = performance.now()));`,
    frame: [
      "region.constant = -THREE.MathUtils.lerp(-2.2, 2.2, Math.min(1, (time - start) / 1200));",
      plainRender,
    ],
  };
}

function spreadPart({ spread: { reach, softness, ...grey } }: Settings): Part {
  return {
    names: ["applyGreyscale"],
    setUp: `// The world is grey outside this sphere. A click on the mesh makes it grow from there.
const reach = ${literal(reach)};
const region = new THREE.Sphere(new THREE.Vector3(0.8, 0.5, 0.5), 0);
applyGreyscale(scene, { ...${literal(grey)}, region, regionInvert: true, regionFeather: ${literal(softness)} * reach });
let start = performance.now();
addEventListener("click", ({ clientX, clientY }) => {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  const [hit] = raycaster.intersectObject(mesh);
  if (!hit) return;
  region.center.copy(hit.point);
  start = performance.now();
});`,
    frame: ["region.radius = reach * THREE.MathUtils.smoothstep(time - start, 0, 1200);", plainRender],
  };
}

/** Each makes `noir`, which takes the options in `look`. */
const routeParts: Record<Settings["route"], (isToneMapped: boolean) => Part> = {
  materials: () => ({
    names: ["applyGreyscale"],
    setUp: "const noir = applyGreyscale(scene, look);",
    frame: [plainRender],
  }),
  NoirRenderer: () => ({
    names: ["NoirRenderer"],
    setUp: "const noir = new NoirRenderer(renderer, look);",
    frame: ["noir.render(scene, camera);"],
  }),
  postprocessing: (isToneMapped) => ({
    names: [],
    imports: [
      'import * as POST from "postprocessing";',
      'import { NoirEffect } from "three-noir/postprocessing";',
    ],
    setUp: `const noir = new NoirEffect(look);
const effects = [new POST.BloomEffect(${literal(bloom)})];${isToneMapped ? "\neffects.push(new POST.ToneMappingEffect({ mode: POST.ToneMappingMode.ACES_FILMIC }));" : ""}
const composer = new POST.EffectComposer(renderer, { frameBufferType: THREE.HalfFloatType, multisampling: 4 });
composer.addPass(new POST.RenderPass(scene, camera));
composer.addPass(new POST.EffectPass(camera, ...effects));
composer.addPass(new POST.EffectPass(camera, noir));
addEventListener("resize", () => composer.setSize(innerWidth, innerHeight));`,
    frame: ["composer.render();"],
  }),
};

function lookPart(settings: Settings, isToneMapped: boolean): Part {
  const { names, imports, setUp, frame } = routeParts[settings.route](isToneMapped);
  const look = lookInUse(settings);
  const define = (options: object): string => `const look = ${literal(changedOptions(options))};\n${setUp}`;

  if (settings.mode === "spot") {
    const { handle, pass } = spotColorOptions(look);
    const spotSetUps = {
      NoirRenderer: `${define(look)}\nnoir.keepObjects = [mesh];`,
      materials: `${define(look)}\napplyGreyscale(mesh, { ...look, saturation: 1 });`,
      postprocessing: `${define(pass)}\napplyGreyscale(scene, ${literal(handle)});\napplyGreyscale(mesh, { intensity: 0 });`,
    };
    const setUp = `${spotSetUps[settings.route]} // Stays in colour.`;
    return { names: settings.route === "postprocessing" ? ["applyGreyscale"] : names, imports, setUp, frame };
  }
  // The adaptive formula cannot be mixed.
  if (look.formula === "adaptive") return { names, imports, setUp: define(look), frame };
  return {
    names: [...names, "mixLooks", "presets"],
    imports,
    setUp: `${define(look)}

// A click blends to another look, and back.
noir.prepare(presets.sepia);
let goal = 0;
let blend = 0;
addEventListener("click", () => (goal = 1 - goal));`,
    frame: [
      "blend += 0.08 * (goal - blend);",
      "noir.setValues(mixLooks(look, presets.sepia, blend));",
      ...frame,
    ],
  };
}

const modeParts: Record<Mode, (settings: Settings, isToneMapped: boolean) => Part> = {
  material: materialPart,
  objects: objectsPart,
  spread: spreadPart,
  noir: lookPart,
  spot: lookPart,
};

/** A whole module that gives a small scene of its own the current look. */
export function toSnippet(settings: Settings, isToneMapped: boolean): string {
  const { names, imports = [], setUp, frame } = modeParts[settings.mode](settings, isToneMapped);
  // postprocessing accepts only some versions of three.
  const packages =
    usesLook(settings.mode) && settings.route === "postprocessing" ? "three@0.187 postprocessing" : "three";
  const fromRoot =
    names.length > 0 ? [`import { ${[...new Set(names)].join(", ")} } from "three-noir";`] : [];
  const head = [
    "// Install, with the path of your clone of three-noir:",
    `// npm install ${packages} git+file:///path/to/three-noir`,
    'import * as THREE from "three";',
    ...fromRoot,
    ...imports,
  ];
  const loop = `renderer.setAnimationLoop((${frame.join().includes("time") ? "time" : ""}) => {\n  ${frame.join("\n  ")}\n});`;
  return `${[head.join("\n"), sceneCode(isToneMapped), setUp, loop].join("\n\n")}\n`;
}
