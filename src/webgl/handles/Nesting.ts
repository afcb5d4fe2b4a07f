import type { Object3D } from "three";

/**
 * Which renders are under way, one inside another. three's own count is too high for good after a hook has thrown.
 * So this starts anew once the code that drew has returned, which no render outlasts.
 */
export class Nesting {
  /** That of the render that is drawing. */
  scene: Object3D | undefined;
  private outermost = Number.POSITIVE_INFINITY;
  private isWatching = false;

  constructor(private readonly onIdle: () => void) {}

  /** Call it as a render starts, with three's count of those around it. Returns whether there are truly none. */
  enter(scene: Object3D, depth: number): boolean {
    this.resume(scene);
    this.outermost = Math.min(this.outermost, depth);
    return depth === this.outermost;
  }

  /** Call it as a render draws. */
  resume(scene: Object3D | null): void {
    this.scene = scene ?? this.scene;
    if (this.isWatching) return;
    this.isWatching = true;
    queueMicrotask(() => {
      this.scene = undefined;
      this.outermost = Number.POSITIVE_INFINITY;
      this.isWatching = false;
      this.onIdle();
    });
  }
}
