import { setTimeout as pause } from 'node:timers/promises';

/** Long enough for a loaded machine. Only a failing test waits it out, so DIALOGUE_LSP_PATIENCE may set another, in ms. */
export const patience = Number(process.env.DIALOGUE_LSP_PATIENCE) || 120_000;

/** Repeats `attempt` until it stops throwing, and returns its result. */
export async function eventually(attempt) {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await pause(100);
    }
  }
}
