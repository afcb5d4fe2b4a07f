/**
 * Returns a function that schedules one call of `callback` in a microtask. By then every render has ended, even one
 * that threw.
 */
export function afterFrame(callback: () => void): () => void {
  let isWaiting = false;
  return () => {
    if (isWaiting) return;
    isWaiting = true;
    queueMicrotask(() => {
      isWaiting = false;
      callback();
    });
  };
}
