import * as vscode from 'vscode';
import { scriptLabel } from '../../webview/shared/names';
import { forLabel } from '../text';
import type { Key, Scene, WhatIf, WhatIfOptions } from './messages';

interface Row extends vscode.QuickPickItem {
  readonly choose?: () => WhatIf | Promise<WhatIf | undefined>;
}

/** Asks for one change to the what-if that is on, and returns the whole of the new one. */
export async function pickWhatIf({ current, scenes, keys }: WhatIfOptions): Promise<WhatIf | undefined> {
  const rows = [
    ...group('On now', undoingRows(current)),
    ...group('Variables', keys.filter((key) => key.start !== undefined).map((key) => keyRow(key, current))),
    ...group('Undescribed keys', keys.filter((key) => key.start === undefined).map((key) => keyRow(key, current))),
    ...group('Scenes', scenes.map((scene) => sceneRow(scene, current))),
  ];
  const placeHolder = rows.length > 0 ? 'Set a key, or start at a scene' : 'This story has no keys or scenes';
  const row = await vscode.window.showQuickPick(rows, { title: 'What If…', placeHolder, matchOnDescription: true });
  return row?.choose?.();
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
    rows.push({ label: '$(discard) Start at the beginning again', choose: () => ({ set }) });
  }
  return rows.length > 0 ? [{ label: '$(clear-all) Clear the what-if', choose: () => ({ set: {} }) }, ...rows] : [];
}

function sceneRow({ title, anchor, script, from }: Scene, { set }: WhatIf): Row {
  return {
    label: `Start at ${forLabel(title)}`,
    description: forLabel(`${scriptLabel(script ?? '')}#${anchor}`),
    choose: () => ({ from, set }),
  };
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
