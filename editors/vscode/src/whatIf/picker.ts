import * as vscode from 'vscode';
import { scriptLabel } from '../../webview/shared/names';
import { forLabel, forNotification, messageOf } from '../text';
import type { Key, Scene, WhatIf, WhatIfOptions } from './messages';

/** Puts a what-if on, or fails with the reason why it does not fit. */
export type Suppose = (whatIf: WhatIf) => Promise<void>;

interface Row extends vscode.QuickPickItem {
  readonly choose?: (suppose: Suppose) => Promise<void>;
}

/** Asks for one change to the what-if that is on, and supposes the whole of the new one. */
export async function pickWhatIf({ current, scenes, keys, players }: WhatIfOptions, suppose: Suppose): Promise<void> {
  const rows = [
    ...group('On now', undoingRows(current)),
    ...group('Variables', keys.filter((key) => key.start !== undefined).map((key) => keyRow(key, current))),
    ...group('Undescribed keys', keys.filter((key) => key.start === undefined).map((key) => keyRow(key, current))),
    ...group('Players', players.filter((name) => name !== current.player).map((name) => playerRow(name, current))),
    ...group('Scenes', scenes.map((scene) => sceneRow(scene, current))),
  ];
  const placeHolder = rows.length > 0 ? 'Set a key, or start at a scene' : 'This story has no keys or scenes';
  const row = await vscode.window.showQuickPick(rows, { title: 'What If…', placeHolder, matchOnDescription: true });
  await row?.choose?.(suppose);
}

function group(title: string, rows: Row[]): Row[] {
  return rows.length > 0 ? [{ label: title, kind: vscode.QuickPickItemKind.Separator }, ...rows] : [];
}

function undoingRows({ from, set, player }: WhatIf): Row[] {
  const rows: Row[] = Object.keys(set).map((name) => ({
    label: `$(discard) Unset ${forLabel(name)}`,
    choose: (suppose) => suppose({ from, player, set: Object.fromEntries(Object.entries(set).filter(([other]) => other !== name)) }),
  }));
  if (from) {
    rows.push({ label: '$(discard) Start at the beginning again', choose: (suppose) => suppose({ set, player }) });
  }
  if (player) {
    rows.push({ label: '$(discard) Pick evenly again', choose: (suppose) => suppose({ from, set }) });
  }
  const clear: Row = { label: '$(clear-all) Clear the what-if', choose: (suppose) => suppose({ set: {} }) };
  return rows.length > 0 ? [clear, ...rows] : [];
}

function playerRow(player: string, { from, set }: WhatIf): Row {
  return { label: `Pick as ${forLabel(player)} does`, choose: (suppose) => suppose({ from, set, player }) };
}

function sceneRow({ title, anchor, script, from }: Scene, { set, player }: WhatIf): Row {
  return {
    label: `Start at ${forLabel(title)}`,
    description: forLabel(`${scriptLabel(script ?? '')}#${anchor}`),
    choose: (suppose) => suppose({ from, set, player }),
  };
}

function keyRow(key: Key, { from, set, player }: WhatIf): Row {
  const value = Object.hasOwn(set, key.name) ? set[key.name] : key.start;
  return {
    label: `Set ${forLabel(key.name)}`,
    description: forLabel(value === undefined ? key.type : `${key.type}, now ${value}`),
    ...(key.doc ? { detail: forLabel(key.doc) } : {}),
    choose: (suppose) => {
      const take = (answer: string): Promise<void> => suppose({ from, player, set: { ...set, [key.name]: answer } });
      return key.choices.length > 0 ? pickValue(key, take) : typeValue(key, value ?? '', take);
    },
  };
}

const titleFor = ({ name }: Key): string => `What if ${name} is…`;

async function pickValue(key: Key, take: (answer: string) => Promise<void>): Promise<void> {
  const rows = key.choices.map((choice) => ({ label: forLabel(choice), choice }));
  const row = await vscode.window.showQuickPick(rows, { title: titleFor(key) });
  if (row) {
    await take(row.choice);
  }
}

/** The box stays open until a value is taken, or the writer gives up. */
function typeValue(key: Key, value: string, take: (answer: string) => Promise<void>): Promise<void> {
  const box = Object.assign(vscode.window.createInputBox(), { title: titleFor(key), value, placeholder: key.type });
  box.onDidChangeValue(() => (box.validationMessage = undefined));
  box.onDidAccept(async () => {
    try {
      await take(box.value);
      box.hide();
    } catch (error) {
      // This message, too, can hold links.
      box.validationMessage = forLabel(forNotification(messageOf(error)));
    }
  });
  box.show();
  return new Promise((resolve) => {
    box.onDidHide(() => {
      box.dispose();
      resolve();
    });
  });
}
