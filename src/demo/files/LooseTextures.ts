import { LoadingManager, type Object3D, Texture } from "three";
import type { FileSet } from "./choose.js";
import { materialsIn } from "./model.js";
import { findSideFile, unescaped } from "./sideFiles.js";

/** An address that no picture loads from, and that makes no request. */
const nothing = "data:,";

/** Finds the textures of an OBJ or FBX model among the chosen files. Such models often travel without them, so none is required. */
export class LooseTextures {
  /** The names of the side files that could not be used. */
  readonly missing = new Set<string>();
  readonly manager: LoadingManager;
  private readonly names = new Map<string, string>();
  private readonly loaded: Promise<void>;

  constructor(
    private readonly modelPath: string,
    private readonly files: FileSet,
    private readonly used: Set<File>,
  ) {
    this.manager = new LoadingManager().setURLModifier((url) => this.redirect(url));
    this.manager.onError = (url) =>
      url !== nothing && this.missing.add(this.names.get(url) ?? "an embedded texture");
    this.loaded = new Promise((resolve) => {
      this.manager.onLoad = resolve;
    });
    // This keeps the manager busy until `finish`, even if the model has no texture.
    this.manager.itemStart(modelPath);
  }

  find(name: string): File | undefined {
    try {
      const file = findSideFile(this.modelPath, name, 0, this.files);
      this.used.add(file);
      return file;
    } catch {
      this.missing.add(unescaped(name));
      return undefined;
    }
  }

  /** Waits for the textures, and removes those that failed, which three would draw black. */
  async finish(model: Object3D): Promise<void> {
    this.manager.itemEnd(this.modelPath);
    await this.loaded;
    for (const url of this.names.keys()) URL.revokeObjectURL(url);
    for (const material of materialsIn(model)) {
      for (const [key, value] of Object.entries(material))
        if (value instanceof Texture && !value.image) Reflect.set(material, key, null);
    }
  }

  private redirect(url: string): string {
    if (url.startsWith("data:")) return url;
    const file = url.startsWith("blob:") ? undefined : this.find(url);
    const local = file ? URL.createObjectURL(file) : url.startsWith("blob:") ? url : nothing;
    this.names.set(local, file?.name ?? "an embedded texture");
    return local;
  }
}
