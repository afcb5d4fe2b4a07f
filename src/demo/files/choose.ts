/** Chosen files by their path, with `/` between folders. */
export type FileSet = Map<string, File>;

export function filesOfInput({ files }: HTMLInputElement): FileSet {
  return new Map([...(files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
}

async function collect(entry: FileSystemEntry, into: FileSet): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    into.set(entry.fullPath.slice(1), file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A directory reader returns its entries in batches, and ends with an empty batch.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    await Promise.all(batch.map((child) => collect(child, into)));
  }
}

export async function filesOfDrop({ items }: DataTransfer): Promise<FileSet> {
  const files: FileSet = new Map();
  // The items expire at the first await, so all are read before it.
  const pending = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? collect(entry, files) : file && files.set(file.name, file);
  });
  await Promise.all(pending);
  return files;
}

/** Matches every kind of model file, including those that this page cannot open. */
export const isModel = (path: string): boolean =>
  /\.(glb|gltf|obj|fbx|dae|stl|ply|3ds|3mf|usd[acz]?|blend|max|m[ab]|c4d|skp|vrm|abc|ste?p|ige?s|dwg|dxf|sldprt|sldasm|f3d|3dm|ifc)$/i.test(
    path,
  );
