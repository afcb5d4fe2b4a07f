/**
 * Returns a function that has `callback` run once the code that is drawing has returned, however often it is called.
 * No render outlasts that, even if it throws.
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
