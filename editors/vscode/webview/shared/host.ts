import type { CommonMessage, Envelope } from './messages';

declare function acquireVsCodeApi(): { postMessage(message: unknown): void; setState(state: unknown): void };

/** Joins a page to its StoryPanel, and returns the way to send to it. Call it once. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- they name the page's two kinds of message
export function connect<ToPage, FromPage>(receive: (message: ToPage) => void): (message: FromPage | CommonMessage) => void {
  const host = acquireVsCodeApi();
  window.addEventListener('message', ({ data }: MessageEvent<Envelope<ToPage>>) => {
    host.setState(data.kept);
    receive(data.message);
  });
  host.postMessage({ type: 'ready' });
  return (message) => {
    host.postMessage(message);
  };
}
