import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { eventually } from './wait.js';

const project = fileURLToPath(new URL('../../..', import.meta.url));

const script = `# The bridge

- \`25%\` Mira: Dry boots!
- \`FullMoon?\` \`25%\` Mira: A wolf!
- \`%\` Mira: Cold!

=> [Go on](#nowhere)
`;

/** What every terminal editor is asked to show, and where. Lines and columns count from one. */
export const story = {
  script: 'bridge.dialogue.md',
  settings: ['dialogue.toml', 'dialogue-lsp.toml'],
  weight: { line: 3, column: 4, hover: /Dry boots!.* 25%.*\n.*A wolf!.* 25%.*\n.*Cold!.* 50%/ },
  jump: { line: 7, column: 14, diagnostic: /no scene with the anchor/ },
  // Typed and never saved, so only an editor that sends the file can show it.
  typo: { text: 'bogus = 1', diagnostic: /“bogus” is not a setting/ },
};

/** A program in a tmux of its own. */
class Terminal {
  constructor(home) {
    const bin = path.join(home, 'bin');
    fs.mkdirSync(bin);
    fs.symlinkSync(process.env.DIALOGUE_LSP, path.join(bin, 'dialogue-lsp'));
    const env = { HOME: home, LANG: 'C.UTF-8', PATH: `${bin}:${process.env.PATH}` };
    this.options = { cwd: path.join(home, 'story'), env, encoding: 'utf8' };
    this.server = ['-S', path.join(home, 'tmux'), '-f', '/dev/null', '-u'];
  }

  tmux(...command) {
    return execFileSync('tmux', [...this.server, ...command], this.options);
  }

  start(command) {
    this.tmux('new-session', '-d', '-x', '160', '-y', '50', ...command);
  }

  stop() {
    spawnSync('tmux', [...this.server, 'kill-server'], this.options);
  }

  /** Each is a key by tmux's name for it, or else text to type. */
  press(...keys) {
    this.tmux('send-keys', ...keys);
  }

  screen() {
    return this.tmux('capture-pane', '-p');
  }

  shows(pattern) {
    return eventually(() => assert.match(this.screen(), pattern));
  }

  screenshot(name) {
    const folder = path.join(project, 'build', 'screenshots');
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, `${name}.txt`), this.screen());
  }
}

/**
 * A test of an editor in a fresh home folder, with `dialogue-lsp` on PATH and the story's files beside it.
 *
 * - `install` maps paths under editors/ to their places in the home folder.
 * - `command` starts the editor.
 */
export function terminalScenario(name, { install, command }, play) {
  test(name, async (t) => {
    const home = fs.mkdtempSync(path.join(os.tmpdir(), 'dialogue-lsp-'));
    const terminal = new Terminal(home);
    t.after(async () => {
      terminal.stop();
      // An editor that is closing may still write its history.
      await eventually(() => fs.rmSync(home, { recursive: true, force: true }));
    });

    for (const [from, to] of Object.entries(install)) {
      fs.cpSync(path.join(project, 'editors', from), path.join(home, to), { recursive: true });
    }
    fs.mkdirSync(path.join(home, 'story'));
    fs.writeFileSync(path.join(home, 'story', story.script), script);
    for (const file of story.settings) {
      fs.writeFileSync(path.join(home, 'story', file), '\n# No settings yet\n');
    }
    terminal.start(command);
    await play(terminal);
  });
}
