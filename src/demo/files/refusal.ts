/** Why a file is not opened, in words that follow "could not be opened: ". */
export class Refusal extends Error {}

export function causeOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  // The Draco decoder rejects with a plain object.
  const { message, error: decoderMessage } = Object(error);
  return `it is cut short, damaged, or not what its name says (${message ?? decoderMessage ?? error})`;
}

const largestMegabytes = 512;

/** Refuses before any of the file is read. `label` is the message's word for the file. */
export function checkSize({ size }: File, label = "it"): void {
  if (size === 0) throw new Refusal(`${label} is empty`);
  if (size > largestMegabytes * 2 ** 20) throw new Refusal(`${label} is larger than ${largestMegabytes} MB`);
}
