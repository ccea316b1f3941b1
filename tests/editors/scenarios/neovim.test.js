import { renamesInAClosedScript } from '../harness/closedScript.js';
import { story, terminalScenario } from '../harness/terminal.js';

const neovim = (file) => ({
  install: { 'neovim/dialoguedown.lua': '.config/nvim/plugin/dialoguedown.lua' },
  command: [`${process.env.NEOVIM_PREFIX}/bin/nvim`, file],
});
const moveTo = ({ line, column }) => `${line}G${column}|`;
const showDiagnostic = ['C-w', 'd'];

terminalScenario('Neovim shows a mistake and the odds', neovim(story.script), async (terminal) => {
  await terminal.shows(/^[EW] => /m);
  terminal.press(moveTo(story.jump), ...showDiagnostic);
  await terminal.shows(story.jump.diagnostic);
  terminal.press(moveTo(story.weight), 'K');
  await terminal.shows(story.weight.hover);
  terminal.screenshot('neovim-hover');
});

terminalScenario('Neovim renames a scene in a closed script too', neovim(story.script), async (terminal) => {
  await terminal.shows(/^[EW] => /m);
  const rename = [moveTo({ line: 1, column: 4 }), ":lua vim.lsp.buf.rename('Ford')", 'Enter'];
  await renamesInAClosedScript(terminal, () => terminal.press(...rename));
});

for (const file of story.settings) {
  terminalScenario(`Neovim sends ${file} to the server`, neovim(file), async (terminal) => {
    await terminal.shows(/No settings yet/);
    terminal.press('i', story.typo.text, 'Escape');
    await terminal.shows(/^[EW] bogus/m);
    terminal.press(...showDiagnostic);
    await terminal.shows(story.typo.diagnostic);
  });
}
