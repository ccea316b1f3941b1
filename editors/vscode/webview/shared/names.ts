// How scripts and scenes are named to a writer.

const ending = /\.dialogue\.md(?=#|$)/i;

/** A script's path, less the ending that every script has. */
export function scriptLabel(path: string): string {
  return path.replace(ending, '');
}

export function scriptLabelOf(uri: string): string {
  return scriptLabel(decodeURIComponent(uri.replace(/^.*[/:]/, '')));
}

/** Where a run starts, which the server gives as `anchor`, `script` or `script#anchor`. */
export function startLabel(from: string): string {
  return ending.test(from) ? scriptLabel(from) : `#${from}`;
}
