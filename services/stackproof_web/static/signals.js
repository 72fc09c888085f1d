/** Combining abort signals. */

/**
 * A controller that also aborts when any of these signals does. Safari 16 has no AbortSignal.any.
 * Aborting it removes its listeners from the others.
 * @param {...(AbortSignal | undefined)} signals
 */
export function controllerUnder(...signals) {
  const controller = new AbortController();
  for (const signal of signals) {
    const abort = () => controller.abort(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort, { signal: controller.signal });
  }
  return controller;
}
