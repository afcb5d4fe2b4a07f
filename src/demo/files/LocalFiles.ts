import type { GLTFLoaderPlugin, GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import type { FileSet } from "./choose.js";
import { FileError } from "./FileError.js";
import { findSideFile, unescaped } from "./sideFiles.js";

/** Resolves a model's URLs to the chosen files, on demand. A file that the model never uses may therefore be missing. */
export class LocalFiles {
  /** The loader continues without an image that it cannot find or decode, so such failures are collected here. */
  textureError: FileError | undefined;
  private readonly urls: string[] = [];

  constructor(
    private readonly modelPath: string,
    private readonly files: FileSet,
    private readonly used: Set<File>,
  ) {}

  pluginFor(parser: GLTFParser): GLTFLoaderPlugin {
    const { loadBuffer, loadImageSource, json } = parser;
    const names = (json.images ?? []).map(({ uri, name }: Record<string, string>, index: number) => {
      const given = uri && !/^data:/i.test(uri) ? unescaped(uri) : name;
      return given ? `"${given}"` : `number ${index + 1}`;
    });
    parser.loadBuffer = async (index) => {
      this.redirect(json.buffers[index]);
      return loadBuffer.call(parser, index);
    };
    parser.loadImageSource = async (index, loader) => {
      try {
        this.redirect(json.images[index]);
        return await loadImageSource.call(parser, index, loader);
      } catch (error) {
        this.textureError ??=
          error instanceof FileError
            ? error
            : new FileError(
                `its texture ${names[index]} is damaged, or is not a PNG, JPEG, WebP, AVIF or KTX2 picture`,
              );
        throw error;
      }
    };
    return {
      name: "local files",
      // glTF allows a texture with no picture.
      loadTexture: (index) =>
        json.textures[index].source === undefined ? Promise.resolve(null as never) : null,
    };
  }

  dispose(): void {
    for (const url of this.urls) URL.revokeObjectURL(url);
  }

  private redirect(resource: { uri?: string; byteLength?: number }): void {
    const { uri, byteLength = 0 } = resource;
    if (uri === undefined || /^data:/i.test(uri) || this.urls.includes(uri)) return;
    const file = findSideFile(this.modelPath, uri, byteLength, this.files);
    this.used.add(file);
    resource.uri = URL.createObjectURL(file);
    this.urls.push(resource.uri);
  }
}
