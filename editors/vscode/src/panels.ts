import * as vscode from 'vscode';
import { activeScript, askForScript } from './documents';

interface Owner {
  readonly panel: { follows(script: vscode.Uri): boolean; dispose(): void };
}

/** The script that a command was given, as by a title bar, or else the one in the active editor. */
export function scriptToShow(given: unknown): vscode.Uri | undefined {
  const script = given instanceof vscode.Uri ? given : activeScript()?.uri;
  if (!script) {
    askForScript();
  }
  return script;
}

/** The open panels of one kind. They have no key, since a script's name can change under its panel. */
export class Panels<Kind extends Owner> implements vscode.Disposable {
  private readonly open = new Set<Kind>();

  of(script: vscode.Uri): Kind | undefined {
    return [...this.open].find(({ panel }) => panel.follows(script));
  }

  /** `create` is given what the panel must call once it has closed. */
  add(create: (closed: () => void) => Kind): void {
    const made = create(() => this.open.delete(made));
    this.open.add(made);
  }

  dispose(): void {
    for (const { panel } of this.open) {
      panel.dispose();
    }
  }
}
