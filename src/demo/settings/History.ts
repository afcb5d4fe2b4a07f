const maxSteps = 200;

/** Undo and redo, over states that are plain JSON. */
export class History<State> {
  private steps: string[];
  private index = 0;

  constructor(first: State) {
    this.steps = [JSON.stringify(first)];
  }

  get canUndo(): boolean {
    return this.index > 0;
  }

  get canRedo(): boolean {
    return this.index < this.steps.length - 1;
  }

  /** Records a state, unless it equals the current one. */
  record(state: State): void {
    const step = JSON.stringify(state);
    if (step === this.steps[this.index]) return;
    this.steps = [...this.steps.slice(0, this.index + 1), step].slice(-maxSteps);
    this.index = this.steps.length - 1;
  }

  /** Moves one step back or forward, if possible, and returns the state there. */
  move(direction: -1 | 1): State {
    if (direction < 0 ? this.canUndo : this.canRedo) this.index += direction;
    return JSON.parse(this.steps[this.index]);
  }
}
