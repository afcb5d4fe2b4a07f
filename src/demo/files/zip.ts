import type { FileSet } from "./choose.js";
import { checkSize, FileError } from "./FileError.js";

const maxEntries = 10_000;

/** Throws if an archive is too large once unpacked. The sizes that it declares also limit what is decompressed. */
export async function checkArchive(bytes: Uint8Array): Promise<void> {
  const { unzipSync } = await import("three/addons/libs/fflate.module.js");
  let size = 0;
  let count = 0;
  unzipSync(bytes, {
    filter({ originalSize }): false {
      size += originalSize;
      if (++count > maxEntries)
        throw new FileError(`it holds more than ${maxEntries} files. Unpack it, and open the model`);
      return false;
    },
  });
  checkSize({ size }, "what it unpacks to");
}

/** Returns an archive's files, in a folder that has the archive's path. */
export async function unpack(path: string, archive: File): Promise<FileSet> {
  const bytes = new Uint8Array(await archive.arrayBuffer());
  await checkArchive(bytes);
  const { unzipSync } = await import("three/addons/libs/fflate.module.js");
  // Some Windows programs write backslashes.
  const entries = Object.entries(unzipSync(bytes)).map(
    ([name, content]) => [name.replaceAll("\\", "/"), content] as const,
  );
  return new Map(
    entries
      .filter(([name]) => !name.endsWith("/"))
      .map(([name, content]) => [
        `${path}/${name}`,
        new File([content as BlobPart], name.slice(name.lastIndexOf("/") + 1)),
      ]),
  );
}
