import { presets } from "three-noir";
import { bloom, passOptionsOf, type Settings, spotGrey, usesPass } from "./settings.js";

interface Part {
  imports: string[];
  code: string;
}

function literal(value: unknown, name = ""): string {
  if (typeof value === "number") {
    return /Color|Tint/.test(name) ? `0x${value.toString(16).padStart(6, "0")}` : `${+value.toFixed(5)}`;
  }
  if (Array.isArray(value)) return `[${value.map((each) => literal(each)).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, each]) => `${key}: ${literal(each, key)}`);
  return entries.length > 3 ? `{\n  ${entries.join(",\n  ")},\n}` : `{ ${entries.join(", ")} }`;
}

function scenePart(isToneMapped: boolean): Part {
  const toneMapping = isToneMapped ? "\nrenderer.toneMapping = THREE.ACESFilmicToneMapping;" : "";
  return {
    imports: ['import * as THREE from "three";'],
    code: `const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);${toneMapping}
document.body.append(renderer.domElement);

// A stand-in for your own scene.
const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight);
camera.position.z = 6;
const mesh = new THREE.Mesh(
  new THREE.TorusKnotGeometry(1, 0.35, 128, 24),
  new THREE.MeshStandardMaterial({ color: 0xe02020 }),
);
const scene = new THREE.Scene().add(mesh, new THREE.HemisphereLight(0xffffff, 0x202020, 3));
scene.background = new THREE.Color(0x4080c0);`,
  };
}

function modeParts({ mode, material, objects, pass }: Settings): Part[] {
  const using = (name: string, code: string): Part[] => [
    { imports: [`import { ${name} } from "three-noir";`], code },
  ];
  if (mode === "noir") return [];
  if (mode === "objects") return using("applyGreyscale", `applyGreyscale(mesh, ${literal(objects)});`);
  if (mode === "material") {
    return using(
      "GreyscaleMaterial",
      `const { map, color } = mesh.material;
mesh.material = new GreyscaleMaterial(${literal(material).replace("{", "{\n  map,\n  color,")});`,
    );
  }
  return using(
    "applyGreyscale",
    `applyGreyscale(scene, ${literal(spotGrey(pass))});
applyGreyscale(mesh, { intensity: 0 }); // Stays in colour.`,
  );
}

function drawingPart(settings: Settings, isToneMapped: boolean): Part {
  const loop = (call: string): string => `renderer.setAnimationLoop(() => ${call});`;
  if (!usesPass(settings.mode)) return { imports: [], code: loop("renderer.render(scene, camera)") };

  const changes = Object.entries(passOptionsOf(settings)).filter(
    ([name, value]) => value !== Reflect.get(presets.plain, name),
  );
  const options = changes.length > 0 ? literal(Object.fromEntries(changes)) : "{}";
  if (settings.host === "NoirRenderer") {
    return {
      imports: ['import { NoirRenderer } from "three-noir";'],
      code: `const noir = new NoirRenderer(renderer, ${options});\n${loop("noir.render(scene, camera)")}`,
    };
  }
  const toneMapping = isToneMapped
    ? "\n  new POST.ToneMappingEffect({ mode: POST.ToneMappingMode.ACES_FILMIC }),"
    : "";
  return {
    imports: [
      'import * as POST from "postprocessing";',
      'import { NoirEffect } from "three-noir/postprocessing";',
    ],
    code: `const noir = new NoirEffect(${options});
const effects = [
  new POST.BloomEffect(${literal(bloom)}),${toneMapping}
  noir,
];
const composer = new POST.EffectComposer(renderer, { frameBufferType: THREE.HalfFloatType, multisampling: 4 });
composer.addPass(new POST.RenderPass(scene, camera));
composer.addPass(new POST.EffectPass(camera, ...effects));
${loop("composer.render()")}`,
  };
}

/** A whole module that gives a small scene of its own the current look. */
export function toSnippet(settings: Settings, isToneMapped: boolean): string {
  const parts = [scenePart(isToneMapped), ...modeParts(settings), drawingPart(settings, isToneMapped)];
  const imports = parts.flatMap((part) => part.imports).join("\n");
  return `${[imports, ...parts.map((part) => part.code)].join("\n\n")}\n`;
}
