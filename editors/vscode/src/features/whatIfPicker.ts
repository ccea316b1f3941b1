import * as vscode from 'vscode';
import { forLabel } from '../text';

export interface WhatIf {
  readonly from?: string | undefined;
  readonly set: Readonly<Record<string, string>>;
}

export interface WhatIfState extends WhatIf {
  readonly textDocument: { readonly uri: string };
}

interface Key {
  readonly name: string;
  readonly type: string;
  readonly start?: string;
  readonly choices: readonly string[];
  readonly doc?: string;
}

export interface WhatIfOptions {
  readonly current: WhatIf;
  readonly scenes: readonly { readonly anchor: string; readonly title: string }[];
  readonly keys: readonly Key[];
}

interface Row extends vscode.QuickPickItem {
  readonly choose?: () => WhatIf | Promise<WhatIf | undefined>;
}

/** Empty when nothing is supposed. */
export function describe({ from, set }: WhatIf): string {
  const settings = Object.entries(set).map(([key, value]) => `${key} = ${value}`);
  return [...(from ? [`from #${from}`] : []), ...settings].join(', ');
}

/** Asks for one change to the what-if that is on, and returns the whole of the new one. */
export async function pickWhatIf({ current, scenes, keys }: WhatIfOptions): Promise<WhatIf | undefined> {
  const rows = [
    ...group('On now', undoingRows(current)),
    ...group('Variables', keys.filter((key) => key.start !== undefined).map((key) => keyRow(key, current))),
    ...group('Undescribed keys', keys.filter((key) => key.start === undefined).map((key) => keyRow(key, current))),
    ...group(
      'Scenes',
      scenes.map(({ anchor, title }) => ({
        label: `Start at ${forLabel(title)}`,
        description: `#${anchor}`,
        choose: () => ({ from: anchor, set: current.set }),
      })),
    ),
  ];
  const placeHolder = rows.length > 0 ? 'Set a key, or start at a scene' : 'This script has no keys or scenes';
  return (await vscode.window.showQuickPick(rows, { title: 'What If…', placeHolder }))?.choose?.();
}

function group(title: string, rows: Row[]): Row[] {
  return rows.length > 0 ? [{ label: title, kind: vscode.QuickPickItemKind.Separator }, ...rows] : [];
}

function undoingRows({ from, set }: WhatIf): Row[] {
  const rows: Row[] = Object.keys(set).map((name) => ({
    label: `$(discard) Unset ${forLabel(name)}`,
    choose: () => ({ from, set: Object.fromEntries(Object.entries(set).filter(([other]) => other !== name)) }),
  }));
  if (from) {
    rows.push({ label: '$(discard) Start at the top again', choose: () => ({ set }) });
  }
  return rows.length > 0 ? [{ label: '$(clear-all) Clear the what-if', choose: () => ({ set: {} }) }, ...rows] : [];
}

function keyRow(key: Key, { from, set }: WhatIf): Row {
  const value = Object.hasOwn(set, key.name) ? set[key.name] : key.start;
  return {
    label: `Set ${forLabel(key.name)}`,
    description: forLabel(value === undefined ? key.type : `${key.type}, now ${value}`),
    ...(key.doc ? { detail: forLabel(key.doc) } : {}),
    choose: async () => {
      const answer = await askValue(key, value);
      return answer === undefined ? undefined : { from, set: { ...set, [key.name]: answer } };
    },
  };
}

async function askValue(key: Key, value = ''): Promise<string | undefined> {
  const title = `What if ${key.name} is…`;
  if (key.choices.length === 0) {
    return vscode.window.showInputBox({ title, value, placeHolder: key.type });
  }
  const rows = key.choices.map((choice) => ({ label: forLabel(choice), choice }));
  return (await vscode.window.showQuickPick(rows, { title }))?.choice;
}
