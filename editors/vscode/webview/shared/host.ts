import type { CommonMessage } from './messages';

declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

/** Joins a page to its StoryPanel, and returns the way to send to it. Call it once. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- they name the page's two kinds of message
export function connect<ToPage, FromPage = never>(
  receive: (message: ToPage) => void,
): (message: FromPage | CommonMessage) => void {
  const host = acquireVsCodeApi();
  window.addEventListener('message', (event: MessageEvent<ToPage>) => {
    receive(event.data);
  });
  host.postMessage({ type: 'ready' });
  return (message) => {
    host.postMessage(message);
  };
}
