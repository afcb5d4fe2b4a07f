import { ACESFilmicToneMapping, type Camera, NoToneMapping, Scene, Vector2, type WebGLRenderer } from "three";
import { type NoirOptions, NoirRenderer, withoutGreyscale } from "three-noir";
import type { Subject } from "../Subject.js";
import { type Settings, spotColorOptions, usesLook } from "../settings/settings.js";
import { BloomComposer } from "./BloomComposer.js";
import { MaterialSwitcher } from "./MaterialSwitcher.js";
import { ModeHandles } from "./ModeHandles.js";
import { Transitions } from "./Transitions.js";

/** One for all subjects: three keeps a target for glass with each scene, and never frees it. */
const scene = new Scene();
const size = new Vector2();

/** Draws one subject, in colour or as the settings say. */
export class SubjectRenderer {
  readonly transitions = new Transitions();
  private readonly materials: MaterialSwitcher;
  private readonly handles: ModeHandles;
  private readonly noir: NoirRenderer;
  private composer: BloomComposer | undefined;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly camera: Camera,
    subject: Subject,
  ) {
    const { root, background = null, environment = null, fog = null, pictureSize } = subject;
    Object.assign(scene.clear().add(root), { background, environment, fog });
    renderer.toneMapping = pictureSize ? NoToneMapping : ACESFilmicToneMapping;
    this.noir = new NoirRenderer(renderer, { samples: pictureSize ? 0 : 4 });
    this.materials = new MaterialSwitcher(root);
    this.handles = new ModeHandles(scene, subject, this.transitions);
    this.transitions.advance(subject.staging, Number.POSITIVE_INFINITY);
  }

  render(settings: Settings, look: Required<NoirOptions>): void {
    const { renderer, camera, noir, materials } = this;
    const { mode, route } = settings;
    if (mode === "material") materials.apply(settings.material);
    else materials.restore();
    this.handles.update(settings, look, materials.ownMaterials.keys());

    const options = mode === "spot" ? spotColorOptions(look).pass : look;
    if (!usesLook(mode) || route === "materials") {
      renderer.render(scene, camera);
    } else if (route === "NoirRenderer") {
      noir.setValues(options).render(scene, camera);
    } else {
      this.composer ??= new BloomComposer(renderer, scene, camera, noir.samples);
      this.composer.render(options);
    }
  }

  renderColor(): void {
    this.materials.restore();
    withoutGreyscale(() => this.renderer.render(scene, this.camera));
  }

  /** Draws in colour over the given share of the frame, from the left. */
  renderSplit(share: number): void {
    if (share === 0) return;
    const { renderer } = this;
    renderer.getSize(size);
    renderer.setScissor(0, 0, share * size.x, size.y);
    renderer.setScissorTest(true);
    this.renderColor();
    renderer.setScissorTest(false);
  }

  dispose(): void {
    for (const part of [this.handles, this.materials, this.noir, this.composer]) part?.dispose();
  }
}
