import { ACESFilmicToneMapping, type Camera, NoToneMapping, Scene, Vector2, type WebGLRenderer } from "three";
import { NoirRenderer } from "three-noir";
import type { Subject } from "../Subject.js";
import { passOptionsOf, type Settings, usesPass } from "../settings/settings.js";
import { BloomHost } from "./BloomHost.js";
import { Wardrobe } from "./Wardrobe.js";

/** One for all subjects: three keeps a target for glass with each scene, and never frees it. */
const scene = new Scene();
const size = new Vector2();

/** Draws one subject, in colour or as the settings say. */
export class Painter {
  readonly wardrobe: Wardrobe;
  private readonly noir: NoirRenderer;
  private bloomHost: BloomHost | undefined;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly camera: Camera,
    subject: Subject,
  ) {
    const { root, background = null, environment = null, fog = null, pictureSize } = subject;
    Object.assign(scene.clear().add(root), { background, environment, fog });
    renderer.toneMapping = pictureSize ? NoToneMapping : ACESFilmicToneMapping;
    this.noir = new NoirRenderer(renderer, { samples: pictureSize ? 0 : 4 });
    this.wardrobe = new Wardrobe(scene, subject);
  }

  paintLook(settings: Settings): void {
    const { renderer, camera, noir } = this;
    this.wardrobe.dress(settings);
    if (!usesPass(settings.mode)) {
      renderer.render(scene, camera);
    } else if (settings.host === "NoirRenderer") {
      Object.assign(noir, passOptionsOf(settings)).render(scene, camera);
    } else {
      this.bloomHost ??= new BloomHost(renderer, scene, camera, noir.samples);
      this.bloomHost.render(passOptionsOf(settings));
    }
  }

  /** Paints over the given share of the frame, from the left. */
  paintColor(share: number): void {
    if (share === 0) return;
    const { renderer } = this;
    this.wardrobe.undress();
    renderer.getSize(size);
    renderer.setScissor(0, 0, share * size.x, size.y);
    renderer.setScissorTest(true);
    renderer.render(scene, this.camera);
    renderer.setScissorTest(false);
  }

  dispose(): void {
    this.wardrobe.dispose();
    this.noir.dispose();
    this.bloomHost?.dispose();
  }
}
