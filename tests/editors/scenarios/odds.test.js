import { scenario } from '../harness/scenario.js';

const bridge = `# The bridge

- \`25%\` => [Cross](#across)
- \`FullMoon?\` \`25%\` => [Fall](#the-river)
- \`%\` => [Fall](#the-river)

# Across

Mira: Dry boots!

=> [Done](#END)

# The river

Mira: Cold!
`;
const files = { 'bridge.dialogue.md': bridge };

scenario("an ending's lens follows a weight and a what-if", { files }, async (editor) => {
  await editor.showsLens('reached in ≈25% of runs · ends here ≈25%');
  await editor.showsLens('reached in 100% of runs');

  await editor.moveTo(3, 4);
  await editor.press('Delete');
  await editor.type('4');
  await editor.showsLens('reached in ≈45% of runs · ends here ≈45%');
  await editor.hoverAt(3, 5, 'In this script');
  await editor.screenshot('story-weight');
  await editor.press('Escape');

  await editor.command('DialogueDown: What If…');
  await editor.row('Set FullMoon').waitFor();
  await editor.screenshot('story-picker');
  await editor.row('Set FullMoon').click();
  await editor.row(/^yes$/).click();
  await editor.status('What if: FullMoon = yes').waitFor();
  await editor.showsLens('reached in 55% of runs · ends here 55% · what-if');
  await editor.hoverAt(13, 5, 'A what-if is on');
  await editor.screenshot('story-what-if');
  await editor.press('Escape');

  await editor.press('Control+s');
  await editor.page.locator('.tab.dirty').waitFor({ state: 'detached' });
  await editor.closeTab('bridge.dialogue.md');
  await editor.status('What if').waitFor({ state: 'hidden' });
  await editor.open('bridge.dialogue.md');
  await editor.status('What if: FullMoon = yes').waitFor();
  await editor.showsLens('reached in 55% of runs · ends here 55% · what-if');

  await editor.renameFile('bridge.dialogue.md', 'ford.dialogue.md');
  await editor.status('What if: FullMoon = yes').waitFor();
  await editor.showsLens('reached in 55% of runs · ends here 55% · what-if');

  await editor.command('DialogueDown: What-If: Clear');
  await editor.status('What if').waitFor({ state: 'hidden' });
  await editor.showsLens('reached in ≈55% of runs · ends here ≈55%');
});
