// The editor applies these as the key goes down, so no typist can outrun them.

import * as vscode from 'vscode';
import { awaitsReply, marker } from './margins';

const deepestQuote = 4;
const markerWidths = [2, 3, 4];

/** Every margin from a first `>` on, the deepest first. A rule adds fixed text, so each needs rules of its own. */
function quoteMargins(outer = '> ', depth = 1): string[] {
  const inner = depth < deepestQuote ? ['> ', '  '].flatMap((step) => quoteMargins(outer + step, depth + 1)) : [];
  return [...inner, outer];
}

function carrying(appendText: string): vscode.EnterAction {
  return { indentAction: vscode.IndentAction.None, appendText };
}

/** The editor keeps the indentation before `margin` by itself. */
function rulesIn(margin: string): vscode.OnEnterRule[] {
  const start = String.raw`^\s*${margin}`;
  const onBlankLine = { beforeText: new RegExp(`${start}$`), afterText: /^$/ };
  const replying = markerWidths.map((width) => ({
    ...onBlankLine,
    previousLineText: new RegExp(`${start}(?=${marker})\\S{${String(width - 1)}} ${awaitsReply}`),
    action: carrying(margin + ' '.repeat(width)),
  }));
  const leaving = {
    ...onBlankLine,
    previousLineText: /^[\s>]*$/,
    action: margin ? carrying(margin.slice(0, -2)) : { indentAction: vscode.IndentAction.Outdent },
  };
  // A `>` needs no space after it.
  const staying = { beforeText: new RegExp(start.replace(/> $/, '>')), action: carrying(margin) };
  return [...replying, leaving, ...(margin ? [staying] : [])];
}

/** One Enter keeps the margin, a second after an option starts its reply, and one more steps out. */
export function enterRules(): vscode.OnEnterRule[] {
  return [...quoteMargins(), ''].flatMap(rulesIn);
}
