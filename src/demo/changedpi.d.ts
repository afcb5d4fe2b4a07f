declare module "changedpi" {
  /** Returns a PNG or JPEG file that states a resolution, with the same pixels. */
  export function changeDpiBlob(file: Blob, dotsPerInch: number): Promise<Blob>;
}
