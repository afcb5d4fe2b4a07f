import { literal } from "./literal.js";
import { type Mode, type Settings, usesLook } from "./settings.js";
import { lookPart, type Part, plainRender } from "./snippetLook.js";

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
