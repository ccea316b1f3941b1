import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import * as path from 'node:path';
import { story } from './terminal.js';
import { eventually } from './wait.js';

/** The script comes while the editor runs, as after a `git pull`. `rename` gives the first scene the title Ford. */
export async function renamesInAClosedScript(terminal, rename) {
  const file = path.join(terminal.options.cwd, 'Pulled.Dialogue.MD');
  writeFileSync(file, `=> [Back](${story.script}#the-bridge)\n`);
  await rename();
  await terminal.shows(/# Ford/);
  terminal.press(':wa', 'Enter');
  await eventually(() => assert.equal(readFileSync(file, 'utf8'), `=> [Back](${story.script}#ford)\n`));
}
