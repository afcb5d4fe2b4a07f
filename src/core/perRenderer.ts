/** Returns a function that calls `create` once for each renderer, and then returns that result. It keeps no renderer alive. */
export function perRenderer<Renderer extends object, State>(
  create: (renderer: Renderer) => State,
): (renderer: Renderer) => State {
  const states = new WeakMap<Renderer, State>();
  return (renderer) => {
    if (!states.has(renderer)) states.set(renderer, create(renderer));
    return states.get(renderer) as State;
  };
}
