// What stands before a line's words: the indentation of options, and the `>` of if blocks.

import * as vscode from 'vscode';

/** A pattern for the mark that starts an option. */
export const marker = String.raw`(?:[-*+]|\d{1,2}[.)]) `;

/** A pattern for an option's words, unless it jumps away or has a weight. Neither is likely to get a reply. */
export const awaitsReply = String.raw`(?!.*=>\s*\[)(?!.*%\x60)\s*\S`;

const start = new RegExp(String.raw`^([ \t>]*)(${marker})?`);

export interface Line {
  readonly number: number;
  readonly margin: string;
  /** Empty unless the line starts an option. */
  readonly marker: string;
  readonly words: string;
}

export function lineAt(document: vscode.TextDocument, number: number): Line {
  const { text } = document.lineAt(number);
  const [lead = '', margin = '', mark = ''] = start.exec(text) ?? [];
  return { number, margin, marker: mark, words: text.slice(lead.length) };
}

export function isBlank(line: Line): boolean {
  return line.marker === '' && line.words === '';
}

/** The margin of the lines that go on with this one. */
export function marginInside(line: Line): string {
  return line.margin + ' '.repeat(line.marker.length);
}

export function marginRange(line: Line): vscode.Range {
  return new vscode.Range(line.number, 0, line.number, line.margin.length);
}

/** The first line above or below that is not blank, and is wanted. */
export function nearest(
  document: vscode.TextDocument,
  from: Line,
  step: 1 | -1,
  isWanted: (line: Line) => boolean = () => true,
): Line | undefined {
  for (let number = from.number + step; number >= 0 && number < document.lineCount; number += step) {
    const line = lineAt(document, number);
    if (!isBlank(line) && isWanted(line)) {
      return line;
    }
  }
  return undefined;
}
