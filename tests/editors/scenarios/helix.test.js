import { renamesInAClosedScript } from '../harness/closedScript.js';
import { story, terminalScenario } from '../harness/terminal.js';

const helix = (file) => ({
  install: { helix: '.config/helix' },
  command: [`${process.env.HELIX_PREFIX}/bin/hx`, file],
});
const moveTo = ({ line, column }) => `${line}G${column - 1}l`;

terminalScenario('Helix shows a mistake and the odds', helix(story.script), async (terminal) => {
  await terminal.shows(/The bridge/);
  terminal.press(moveTo(story.jump));
  await terminal.shows(story.jump.diagnostic);
  terminal.press(moveTo(story.weight), 'Space', 'k');
  await terminal.shows(story.weight.hover);
  terminal.screenshot('helix-hover');
});

terminalScenario('Helix renames a scene in a script that it never told of', helix(story.script), async (terminal) => {
  await terminal.shows(/The bridge/);
  terminal.press(moveTo(story.jump));
  await terminal.shows(story.jump.diagnostic);
  await renamesInAClosedScript(terminal, async () => {
    terminal.press(moveTo({ line: 1, column: 4 }), 'Space', 'r');
    await terminal.shows(/rename-to:/);
    terminal.press('C-u', 'Ford', 'Enter');
  });
});

for (const file of story.settings) {
  terminalScenario(`Helix sends ${file} to the server`, helix(file), async (terminal) => {
    await terminal.shows(/No settings yet/);
    terminal.press('i', story.typo.text, 'Home');
    await terminal.shows(story.typo.diagnostic);
  });
}
