import { ACESFilmicToneMapping, type Camera, NoToneMapping, Scene, Vector2, type WebGLRenderer } from "three";
import {
  type GreyscaleOptions,
  NoirRenderer,
  presets,
  type StillOptions,
  withoutGreyscale,
} from "three-noir";
import type { Subject } from "../Subject.js";
import { lineStyle, type Plan, planOf } from "../settings/plan.js";
import type { Bloom } from "../settings/settings.js";
import {
  activeGroup,
  bloomOf,
  hasBloom,
  isOnPaper,
  type LookSettings,
  lookInUse,
  type Settings,
  usesLook,
} from "../settings/settings.js";
import { BloomComposer } from "./BloomComposer.js";
import { MaterialSwitcher } from "./MaterialSwitcher.js";
import { ModeHandles } from "./ModeHandles.js";
import { Transitions } from "./Transitions.js";

/** All subjects share one scene, because three keeps a transmission target for each scene and never frees it. */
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
    private readonly subject: Subject,
  ) {
    const { root, environment = null, fog = null, pictureSize } = subject;
    // This may throw on an unusual file, so it comes before anything is changed.
    this.materials = new MaterialSwitcher(root);
    Object.assign(scene.clear().add(root), { environment, fog });
    renderer.toneMapping = pictureSize ? NoToneMapping : ACESFilmicToneMapping;
    this.setBackground(false);
    this.noir = new NoirRenderer(renderer, { samples: pictureSize ? 0 : 4 });
    this.handles = new ModeHandles(scene, subject, this.transitions);
    this.transitions.advance(subject.staging, Number.POSITIVE_INFINITY);
  }

  /**
   * Starts to compile the scene's materials for some settings. It returns nothing if they are ready. A composer and
   * `keepObjects` draw with other programs than `compileAsync` would make, so theirs are left to the first frame.
   */
  compile(settings: Settings, look: LookSettings): Promise<unknown> | undefined {
    const { renderer } = this;
    const { mode } = settings;
    const plan = planOf(settings, look);
    if (plan.pass && (hasBloom(settings) || (mode === "spot" && !plan.kept))) return undefined;
    const before = new Set(renderer.info.programs);
    this.setUp(settings, plan);
    if (plan.handle) this.handles.prepare(planOf(settings, lookInUse(settings)).handle as GreyscaleOptions);
    const compiled = renderer.compileAsync(scene, this.camera);
    return renderer.info.programs?.some((program) => !before.has(program)) ? compiled : undefined;
  }

  /** With `keepsHandles`, handles that these settings do not need stay in place, for the other side of the split. */
  render(settings: Settings, look: LookSettings, keepsHandles = false): void {
    const plan = planOf(settings, look);
    this.setBackground(isOnPaper(settings));
    if (keepsHandles && !plan.handle) {
      withoutGreyscale(() => this.draw(settings, plan));
      return;
    }
    this.setUp(settings, plan);
    this.draw(settings, plan);
  }

  setBackground(usesPaper: boolean): void {
    const { paper, background = null } = this.subject;
    scene.background = usesPaper && paper ? paper : background;
  }

  /** Draws with no handle: plainly, or through a pass. */
  renderColor(through: Pick<NoirRenderer, "render"> = this.renderer): void {
    this.materials.restore();
    withoutGreyscale(() => through.render(scene, this.camera));
  }

  /** Renders what `render` would, at any size. Where the settings have no pass, a neutral one renders the tiles. */
  renderStill(settings: Settings, look: LookSettings, options: StillOptions): Promise<OffscreenCanvas> {
    const plan = planOf(settings, look);
    this.setBackground(isOnPaper(settings));
    this.setUp(settings, plan);
    const pass = plan.pass ?? { ...presets.plain, saturation: 1 };
    return this.noirFor(settings, { ...plan, pass }).renderStill(scene, this.camera, options);
  }

  /** Traces the outlines that the settings have, or would have if they were turned on. */
  renderSVG(settings: Settings, look: LookSettings, options: StillOptions): Promise<string> {
    this.setUp(settings, planOf(settings, look));
    const style = usesLook(settings.mode) ? look : { ...presets.plain, ...lineStyle };
    return this.noir.setValues(style).renderSVG(scene, this.camera, options);
  }

  renderLUT(settings: Settings, look: LookSettings): Promise<string> {
    const { formula, intensity } = activeGroup(settings);
    return this.noir
      .setValues(usesLook(settings.mode) ? look : { ...presets.plain, formula, intensity })
      .renderLUT();
  }

  /** Limits a draw to a fraction of the frame, from the left. */
  renderSplit(share: number, draw: () => void): void {
    if (share === 0) return;
    const { renderer } = this;
    renderer.getSize(size);
    renderer.setScissor(0, 0, share * size.x, size.y);
    renderer.setScissorTest(true);
    draw();
    renderer.setScissorTest(false);
  }

  dispose(): void {
    for (const part of [this.handles, this.materials, this.noir, this.composer]) part?.dispose();
  }

  private setUp(settings: Settings, plan: Plan): void {
    const { materials } = this;
    if (settings.mode === "material") materials.apply(settings.material);
    else materials.restore();
    this.handles.update(settings, plan, materials.ownMaterials.keys());
  }

  private draw(settings: Settings, plan: Plan): void {
    const { renderer, camera } = this;
    if (!plan.pass) renderer.render(scene, camera);
    else if (!hasBloom(settings)) this.noirFor(settings, plan).render(scene, camera);
    else this.composerFor(bloomOf(settings, this.subject)).render(plan.pass);
  }

  private composerFor(bloom: Bloom): BloomComposer {
    if (this.composer?.bloom.isToneMapped === bloom.isToneMapped) return this.composer;
    this.composer?.dispose();
    this.composer = new BloomComposer(this.renderer, scene, this.camera, this.noir.samples, bloom);
    return this.composer;
  }

  private noirFor({ mode }: Settings, { pass, kept }: Plan): NoirRenderer {
    const { items, staging } = this.subject;
    const keepObjects = mode === "spot" && !kept ? staging.kept.flatMap((name) => items.get(name) ?? []) : [];
    return this.noir.setValues({ ...pass, keepObjects });
  }
}
