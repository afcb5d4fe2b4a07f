import { OrthographicCamera, PerspectiveCamera, Scene } from "three";
import { vi } from "vitest";

export const nextFrame = () => new Promise(requestAnimationFrame);
export const nextEvent = (target, name) => new Promise((resolve) => target.addEventListener(name, resolve));

/** A renderer with a scene, and a camera that sees from -1 to 1. Each kind of renderer adds `read`. */
export class Stage {
  scene = new Scene();
  camera = new OrthographicCamera(-1, 1, 1, -1, 0.1, 10);

  constructor(renderer, { size = [48, 48] }) {
    this.renderer = renderer;
    renderer.setSize(...size, false);
    this.camera.position.z = 5;
  }

  lookFrom(x, y, z) {
    const { width, height } = this.renderer.domElement;
    this.camera = new PerspectiveCamera(40, width / height, 0.1, 100);
    this.camera.position.set(x, y, z);
    this.camera.lookAt(0, 0, 0);
    return this;
  }

  add(...objects) {
    this.scene.add(...objects);
    return objects[0];
  }

  /** Draws plainly, or through something with a `render` method, and reads the canvas. */
  async shoot(through) {
    if (through) through.render();
    else this.renderer.render(this.scene, this.camera);
    return this.read();
  }
}

/** Moves `performance.now` forwards for the rest of the test. */
export function skipTime(milliseconds) {
  const now = vi.isMockFunction(performance.now)
    ? performance.now.getMockImplementation()
    : performance.now.bind(performance);
  vi.spyOn(performance, "now").mockImplementation(() => now() + milliseconds);
}
