// Draws a red wall beside a blue background by each route. No driver reads this page, so it sends what it drew.
import * as postprocessing from "postprocessing";
import * as THREE from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { applyGreyscale, GreyscaleMaterial, NoirPass, NoirRenderer, presets } from "three-noir";
import { NoirEffect } from "three-noir/postprocessing";
import looks from "./looks.json";

const report = { complaints: [], routes: {} };
console.error = console.warn = (...parts) => report.complaints.push(parts.join(" "));

const renderer = new THREE.WebGLRenderer();
renderer.setSize(64, 64);
const camera = new THREE.OrthographicCamera().translateZ(5);
const wall = new THREE.Mesh(new THREE.PlaneGeometry(1, 2), new THREE.MeshBasicMaterial({ color: "red" }));
const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color("blue") }).add(
  wall.translateX(-0.5),
);

function read() {
  const gl = renderer.getContext();
  const bytes = new Uint8Array(4 * 64 * 64);
  gl.readPixels(0, 0, 64, 64, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  const at = (x) => [...bytes.subarray(4 * (32 * 64 + x), 4 * (32 * 64 + x) + 3)];
  return { wall: at(16), background: at(48), mean: bytes.reduce((sum, byte) => sum + byte) / bytes.length };
}

function composed(composer, look, ...passes) {
  for (const pass of passes) composer.addPass(pass);
  return [look, () => composer.render()];
}

/** Each gives what holds the look, and the way to draw. */
const routes = {
  NoirRenderer(noir = new NoirRenderer(renderer)) {
    return [noir, () => noir.render(scene, camera)];
  },
  NoirPass: (pass = new NoirPass()) =>
    composed(new EffectComposer(renderer), pass, new RenderPass(scene, camera), pass),
  "a handle"() {
    const everywhere = [new THREE.Sphere(undefined, -1), new THREE.Box3()];
    return [
      applyGreyscale(scene, { region: everywhere, regionInvert: true }),
      () => renderer.render(scene, camera),
    ];
  },
  NoirEffect(effect = new NoirEffect()) {
    const { EffectComposer, EffectPass, RenderPass } = postprocessing;
    return composed(
      new EffectComposer(renderer),
      effect,
      new RenderPass(scene, camera),
      new EffectPass(camera, effect),
    );
  },
};

try {
  for (const [name, create] of Object.entries(routes)) {
    const [holder, render] = create();
    const show = (look) => {
      holder.setValues({
        ...presets.plain,
        ...look,
        seed: 1,
        ...(name === "a handle" && { glow: 0, structure: 0, outline: 0 }),
        // three's composer keeps no depth texture.
        ...(name === "NoirPass" && { outline: 0 }),
      });
      render();
      return read();
    };
    report.routes[name] = {
      exact: looks.map(show),
      presetMeans: Object.values(presets).map((look) => show(look).mean),
    };
    holder.dispose();
  }
  wall.material = new GreyscaleMaterial({ color: "red", lightDirection: [0, 0, -1], lightAmbient: 0 });
  renderer.render(scene, camera);
  report.material = read().wall;
} catch (error) {
  report.complaints.push(`${error}`);
}
await fetch("/report", { method: "POST", body: JSON.stringify(report) });
