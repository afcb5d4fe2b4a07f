export const byId = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

export const create = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] => Object.assign(document.createElement(tag), properties);

/** Copies the canvas, which must have been drawn in this task, into a smaller one. */
export function snapshot(source: HTMLCanvasElement, into: HTMLCanvasElement): CanvasRenderingContext2D {
  const brush = into.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  brush.globalCompositeOperation = "copy";
  brush.drawImage(source, 0, 0, into.width, into.height);
  return brush;
}

/** Tells whether a key press is one of the browser's shortcuts, such as Alt with an arrow. */
export const isShortcut = ({ altKey, ctrlKey, metaKey }: KeyboardEvent): boolean =>
  altKey || ctrlKey || metaKey;
