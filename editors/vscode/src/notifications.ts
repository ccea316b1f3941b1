/** A notification turns [text](target) into a link, and a path or a writer's words must stay text. */
export function asText(words: string): string {
  return words.replaceAll('](', '] (');
}
