/** A pass that may want outlines. */
export interface OutlineUser {
  readonly wantsOutlines: boolean;
}

/** The live passes of one renderer, so that its `compileAsync` can tell whether to include the G-buffer's shaders. */
export class OutlineUsers {
  private readonly references = new Set<WeakRef<OutlineUser>>();
  private readonly known = new WeakSet<OutlineUser>();

  get wantOutlines(): boolean {
    return [...this.references].some((reference) => reference.deref()?.wantsOutlines);
  }

  add(user: OutlineUser): void {
    if (this.known.has(user)) return;
    for (const reference of this.references) if (!reference.deref()) this.references.delete(reference);
    this.known.add(user);
    this.references.add(new WeakRef(user));
  }
}
