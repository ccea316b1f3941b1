// What the editor's own rules cannot do: change what is already there when a key is typed.

import * as vscode from 'vscode';
import { awaitsReply, isBlank, lineAt, marginInside, marginRange, nearest, type Line } from './margins';

/** Worked out from the document as it is, which may be some keys further on. */
export type Correction = (document: vscode.TextDocument, line: Line) => vscode.TextEdit | undefined;

const takesReply = new RegExp(`^${awaitsReply}`);

/** The line that Enter left behind keeps no trailing spaces. */
const trimBlankLine: Correction = (_document, line) =>
  isBlank(line) && line.margin.endsWith(' ')
    ? vscode.TextEdit.replace(marginRange(line), line.margin.trimEnd())
    : undefined;

/** The option that a blank line, indented this deep, belongs to. Inside a quote the rules for Enter know best. */
function optionAround(document: vscode.TextDocument, line: Line, depth: number): Line | undefined {
  const isInQuote = nearest(document, line, -1)?.margin.includes('>');
  const owner = isInQuote ? undefined : nearest(document, line, -1, ({ margin }) => margin.length < depth);
  return owner?.marker ? owner : undefined;
}

/** Stepping out leaves one blank line behind, and not two. It goes back by one option, whatever the tab size. */
function stepOutFrom(depth: number): Correction {
  return (document, line) => {
    if (line.number === 0 || line.number + 1 >= document.lineCount) {
      return undefined;
    }
    const [above, below] = [lineAt(document, line.number - 1), lineAt(document, line.number + 1)];
    if (!isBlank(above) || !isBlank(line)) {
      return undefined;
    }
    const margin = optionAround(document, line, depth)?.margin ?? below.margin;
    return margin === below.margin
      ? vscode.TextEdit.replace(marginRange(above).union(marginRange(line)), margin.trimEnd())
      : vscode.TextEdit.replace(marginRange(above).union(marginRange(below)), `\n${margin}`);
  };
}

/** Whether the margin is the one that Enter gave, at the end of an option or a block, and not the writer's own. */
function isCarriedOver(document: vscode.TextDocument, line: Line): boolean {
  const [above, below] = [nearest(document, line, -1), nearest(document, line, 1)];
  if (!above || !line.margin || below?.margin.startsWith(line.margin)) {
    return false;
  }
  const isReply = line.number > above.number + 1 && takesReply.test(above.words);
  return line.margin === marginInside(above) && (!above.marker || isReply);
}

/** After a reply, a new option is far more often the next of its menu than the first of a menu inside. */
const alignOption: Correction = (document, line) => {
  const owner = isCarriedOver(document, line)
    ? nearest(document, line, -1, ({ margin }) => margin.length < line.margin.length)
    : undefined;
  return line.marker && owner?.marker && marginInside(owner) === line.margin
    ? vscode.TextEdit.replace(marginRange(line), owner.margin)
    : undefined;
};

/** A heading makes a scene only at the left edge. */
const alignHeading: Correction = (document, line) =>
  line.words.startsWith('#') && isCarriedOver(document, line) ? vscode.TextEdit.delete(marginRange(line)) : undefined;

/** Tab after a marker puts the option inside the one above. */
const nestOption: Correction = (document, line) => {
  const sibling = nearest(document, line, -1, ({ margin }) => margin.length <= line.margin.length);
  const gap = line.words.length - line.words.trimStart().length;
  const lead = new vscode.Range(line.number, 0, line.number, marginInside(line).length + gap);
  return gap > 0 && sibling?.marker && sibling.margin === line.margin
    ? vscode.TextEdit.replace(lead, marginInside(sibling) + line.marker)
    : undefined;
};

/** The editor pairs even a backtick that closes a span, unless it has paired the one that opened it. */
function dropSpareBacktick(document: vscode.TextDocument, at: vscode.Position): Correction | undefined {
  const before = document.lineAt(at).text.slice(0, at.character).replaceAll(/\\./g, '');
  const size = (): number => document.offsetAt(new vscode.Position(document.lineCount, 0));
  // Typing pushes the spare one along, but no nearer to the end.
  const fromEnd = size() - document.offsetAt(at) - 1;
  const drop: Correction = () => {
    const spare = document.positionAt(size() - fromEnd);
    const range = new vscode.Range(spare, spare.translate(0, 1));
    return document.getText(range) === '`' ? vscode.TextEdit.delete(range) : undefined;
  };
  return before.split('`').length % 2 === 0 ? drop : undefined;
}

function marginCorrection(typed: string, at: vscode.Position, line: Line): Correction | undefined {
  const newMargin = /^\r?\n([ \t>]*)$/.exec(typed)?.[1];
  if (newMargin !== undefined) {
    return newMargin.length < at.character ? stepOutFrom(at.character) : trimBlankLine;
  }
  if (typed === ' ' && line.marker && line.words === '') {
    return alignOption;
  }
  if (typed === ' ' && !line.marker && /^#+ $/.test(line.words)) {
    return alignHeading;
  }
  return /^(\t| {2,})$/.test(typed) && line.marker && line.words === typed ? nestOption : undefined;
}

/** What a key calls for, given the text that it put in and where. */
export function correctionAfter(document: vscode.TextDocument, typed: string, at: vscode.Position): Correction | undefined {
  if (typed === '``') {
    return dropSpareBacktick(document, at);
  }
  // The setting that turns the rules for Enter off leaves margins alone here too.
  const autoIndent = vscode.workspace.getConfiguration('editor', document).get<string>('autoIndent');
  return autoIndent === 'advanced' || autoIndent === 'full'
    ? marginCorrection(typed, at, lineAt(document, at.line))
    : undefined;
}
