import type { Subject } from "../Subject.js";
import { literal } from "./literal.js";
import { lineStyle } from "./plan.js";
import { hasBloom, isOnPaper, type Mode, printResolution, type Settings, type Size } from "./settings.js";
import { lookPart, type Part, plainRender } from "./snippetLook.js";

function sceneCode(isToneMapped: boolean, isWhite: boolean): string {
  return `const renderer = new THREE.WebGLRenderer({ antialias: true });${isToneMapped ? "\nrenderer.toneMapping = THREE.ACESFilmicToneMapping;" : ""}
const camera = new THREE.PerspectiveCamera(45);
camera.position.z = 6;

function resize() {
  renderer.setPixelRatio(devicePixelRatio);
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
scene.background = new THREE.Color(${isWhite ? "0xffffff" : "0x4080c0"});`;
}

function materialPart({ material }: Settings): Part {
  const { formula, intensity } = material;
  return {
    names: ["applyGreyscale", "GreyscaleMaterial"],
    setUp: `const { map, color } = mesh.material;
mesh.material = new GreyscaleMaterial(${literal(material).replace("{", "{\n  map,\n  color,")});

// This covers the background, and every object that keeps its own material.
applyGreyscale(scene, ${literal({ formula, intensity })});
applyGreyscale(mesh, { intensity: 0 });`,
    frame: [plainRender],
  };
}

function objectsPart({ objects }: Settings, { staging }: Subject): Part {
  if (staging.greyMaterial) {
    const setUp = `// It is grey wherever this material is drawn.\napplyGreyscale(mesh.material, ${literal(objects)});`;
    return { names: ["applyGreyscale"], setUp, frame: [plainRender] };
  }
  return {
    names: ["applyGreyscale"],
    setUp: `// All below this plane is stone. A click makes it rise again.
const region = new THREE.Plane(new THREE.Vector3(0, 1, 0));
applyGreyscale(mesh, { ...${literal(objects)}, region, regionFeather: 0.15 });
let start = performance.now();
renderer.domElement.addEventListener("click", () => (start = performance.now()));`,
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
renderer.domElement.addEventListener("click", ({ clientX, clientY }) => {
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

function xrayPart(settings: Settings): Part {
  const { outline, ...ghost } = settings.xray;
  return {
    names: ["applyGreyscale", "NoirRenderer"],
    setUp: `// A part inside, which a click makes solid or a ghost again.
const part = new THREE.Mesh(new THREE.IcosahedronGeometry(0.5), new THREE.MeshStandardMaterial({ color: 0xf0a020 }));
mesh.add(part);
applyGreyscale(scene, ${literal(ghost)});
let solid = applyGreyscale(part, { intensity: 0 });
renderer.domElement.addEventListener("click", () => {
  solid = solid ? solid.dispose() : applyGreyscale(part, { intensity: 0 });
});

// This pass keeps the colours, and only adds the lines.
const noir = new NoirRenderer(renderer, ${literal({ saturation: 1, outline, ...lineStyle })});`,
    frame: ["noir.render(scene, camera);"],
  };
}

const modeParts: Record<Mode, (settings: Settings, subject: Subject) => Part> = {
  material: materialPart,
  objects: objectsPart,
  spread: spreadPart,
  noir: lookPart,
  spot: lookPart,
  xray: xrayPart,
};

/** Adds a button that saves a print. A program without a pass gets a neutral one for it. */
function withPrint({ names, imports = [], setUp, ...others }: Part, size: Size): Part {
  const printer = names.includes("NoirRenderer") ? "noir" : "printer";
  return {
    ...others,
    names: [...names, "NoirRenderer"],
    imports: [...imports, 'import { changeDpiBlob } from "changedpi";'],
    setUp: `${setUp}
${printer === "noir" ? "" : "\nconst printer = new NoirRenderer(renderer, { saturation: 1 });"}
const button = Object.assign(document.createElement("button"), { textContent: "Save PNG" });
button.style.cssText = "position: fixed; top: 8px; left: 8px";
document.body.append(button);
button.addEventListener("click", async () => {
  const still = await ${printer}.renderStill(scene, camera, ${literal(size)});
  const href = URL.createObjectURL(await changeDpiBlob(await still.convertToBlob(), ${printResolution}));
  Object.assign(document.createElement("a"), { href, download: "print.png" }).click();
  URL.revokeObjectURL(href);
});`,
  };
}

/** Returns a whole module that gives a small scene of its own the current look. */
export function toSnippet(settings: Settings, subject: Subject, printSize?: Size): string {
  const part = modeParts[settings.mode](settings, subject);
  const { names, imports = [], setUp, frame } = printSize ? withPrint(part, printSize) : part;
  const scene = sceneCode(!subject.pictureSize, isOnPaper(settings) && subject.paper !== undefined);
  // postprocessing accepts only some versions of three.
  const packages = hasBloom(settings)
    ? "three@0.187 postprocessing"
    : printSize
      ? "three changedpi"
      : "three";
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
  return `${[head.join("\n"), scene, setUp, loop].join("\n\n")}\n`;
}
