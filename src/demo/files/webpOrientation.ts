/**
 * Browsers differ on whether they turn a WebP by its EXIF data. This returns the file with that data hidden, and the
 * orientation that it gave, from 1 to 8. Any other file comes back as it is, with 1.
 */
export async function takeWebpOrientation(file: Blob): Promise<{ unturned: Blob; orientation: number }> {
  const textAt = (start: number): Promise<string> => file.slice(start, start + 4).text();
  // Each chunk has a name and a length, and is padded to an even one.
  for (let start = (await textAt(8)) === "WEBP" ? 12 : file.size; start + 8 <= file.size; ) {
    const length = new DataView(await file.slice(start + 4, start + 8).arrayBuffer()).getUint32(0, true);
    if ((await textAt(start)) === "EXIF") {
      // @ts-expect-error three has no types for its TIFF reader, and EXIF data is a TIFF.
      const { default: tiff } = await import("three/addons/libs/utif.module.js");
      const prefix = (await textAt(start + 8)) === "Exif" ? 6 : 0;
      const [tags] = tiff.decode(await file.slice(start + 8 + prefix, start + 8 + length).arrayBuffer());
      const unturned = new Blob([file.slice(0, start), "JUNK", file.slice(start + 4)]);
      return { unturned, orientation: (tags?.t274 as number[] | undefined)?.[0] ?? 1 };
    }
    start += 8 + length + (length % 2);
  }
  return { unturned: file, orientation: 1 };
}
