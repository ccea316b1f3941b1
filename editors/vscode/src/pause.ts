const typingPause = 250;

/** `soon` does the work once it has not been called for a moment. */
export function afterPause(work: () => void): { soon: () => void; dispose: () => void } {
  let timer: NodeJS.Timeout | undefined;
  let isDisposed = false;
  return {
    soon: () => {
      clearTimeout(timer);
      timer = isDisposed ? undefined : setTimeout(work, typingPause);
    },
    dispose: () => {
      isDisposed = true;
      clearTimeout(timer);
    },
  };
}
