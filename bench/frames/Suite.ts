import type { Size, Subject } from "../scene.js";
import type { Expected } from "./checkPicture.js";

export interface Contender {
  name: string;
  expected: Expected;
  renderer: { domElement: HTMLCanvasElement; setRenderTarget(target: unknown): void };
  render(): void;
  /** Waits until the GPU has drawn. */
  finish(): unknown;
}

/** All the contenders for one kind of renderer. Each is compared with the first. */
export interface Suite {
  title: string;
  contenders: Contender[];
  dispose(): void;
}

export type CreateSuite = (subject: Subject, size: Size, samples: number) => Promise<Suite>;
