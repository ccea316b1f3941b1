import { readdirSync } from 'node:fs';
import { story, terminalScenario } from '../harness/terminal.js';

const debianPackages = '/usr/share/emacs/site-lisp/elpa-src';
const markdownMode = readdirSync(debianPackages).find((name) => name.startsWith('markdown-mode-'));

const emacs = (file) => ({
  install: { 'emacs/dialoguedown.el': '.emacs.d/dialoguedown.el' },
  command: [
    `${process.env.EMACS_PREFIX}/bin/emacs`,
    ...['--quick', '--no-window-system', '--eval', '(setq native-comp-jit-compilation nil)'],
    ...['--directory', `${debianPackages}/${markdownMode}`, '--load', '~/.emacs.d/dialoguedown.el', file],
  ],
});
const moveTo = ({ line, column }) => ['M-<', 'C-u', `${line - 1}`, 'C-n', 'C-u', `${column - 1}`, 'C-f'];
const oneError = /Flymake\[1 /;

terminalScenario('Emacs shows a mistake and the odds', emacs(story.script), async (terminal) => {
  await terminal.shows(oneError);
  terminal.press(...moveTo(story.jump));
  await terminal.shows(story.jump.diagnostic);
  terminal.press(...moveTo(story.weight));
  await terminal.shows(/25% chance/);
  terminal.press('C-h', '.');
  await terminal.shows(story.weight.hover);
  terminal.screenshot('emacs-hover');
});

for (const file of story.settings) {
  terminalScenario(`Emacs sends ${file} to the server`, emacs(file), async (terminal) => {
    await terminal.shows(/\[eglot:/);
    terminal.press(story.typo.text);
    await terminal.shows(oneError);
    terminal.press('C-a');
    await terminal.shows(story.typo.diagnostic);
  });
}
