#include "core/config/settings_editor.hpp"

#include "core/world/source_file.hpp"
#include "tests/core/support/stories.hpp"

namespace {

using namespace dlg;

std::string edited(const std::string& text, const SettingsEditor& editor) {
  const auto edits = editor.edits();
  return edits ? apply_edits(text, *edits) : "declined";
}

std::string with_key(const std::string& text) {
  SettingsEditor editor(text);
  editor.add_key("New", "true");
  return edited(text, editor);
}

}  // namespace

TEST_CASE("an entry joins its table, however that is spelled") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "[keys]\nNew = \"true\"\n"},
      {"\xEF\xBB\xBF", "\xEF\xBB\xBF[keys]\nNew = \"true\"\n"},
      {"# mine", "# mine\n\n[keys]\nNew = \"true\"\n"},
      {"[keys] # none yet", "[keys] # none yet\nNew = \"true\""},
      {"\xEF\xBB\xBF[keys]\r\n  A = 'no' # a\r\n\r\n# next\r\n[lints]\r\n",
       "\xEF\xBB\xBF[keys]\r\n  A = 'no' # a\r\n  New = \"true\"\r\n\r\n# next\r\n[lints]\r\n"},
      {"[lints]\r", "[lints]\r\r[keys]\rNew = \"true\"\r"},
      {"['keys']\nA = '''\nno\n'''\n", "['keys']\nA = '''\nno\n'''\nNew = \"true\"\n"},
      {"keys = { A = 'no' } # a\n", "keys = { A = 'no', New = \"true\" } # a\n"},
      {"keys = {}", "keys = {New = \"true\"}"},
      {"keys.A = 'no'\n[lints]\n", "keys.A = 'no'\nkeys.New = \"true\"\n[lints]\n"},
      {"[keys.A]\nb = 1\n", "[keys.A]\nb = 1\n\n[keys]\nNew = \"true\"\n"},
      {"keys = 1\n", "declined"},
      {"[[keys]]\n", "declined"},
      {"[keys\n", "declined"},
      {"[variables]\nNew = { type = 'yesno' }\n", "declined"},
  };
  for (const auto& [before, after] : cases) {
    CHECK_EQ(with_key(before), after);
  }
}

TEST_CASE("several new entries read back") {
  for (const std::string text : {"[variables]\nn = { type = 'age' }", "variables.n.type = 'age'\ncommands = {}",
                                 "[variables.n]\ntype = 'age'\n[commands]\n[keys]\n"}) {
    SettingsEditor editor(text);
    const std::vector<std::string> words{"a", "b"};
    editor.add_variable("Hero.Name", VariableType::text, toml_string("\"Mí\\ra\"\n"));
    editor.add_variable("wet", VariableType::yesno, "true");
    editor.add_key("IsMira", "Hero.Name = \"Mira\"");
    editor.add_command("Pay", "set n += a", words);
    editor.add_command("door slams", "");
    const Config config = game_config(edited(text, editor));
    const dlg::Game& game = *config.editor->game;
    CHECK_EQ(game.texts.at(game.variables[*game.variable_of("Hero.Name")].start), "\"Mí\\ra\"\n");
    CHECK_EQ(game.variables[*game.variable_of("wet")].start, 1);
    CHECK(game.serves_as("IsMira", dlg::Sort::truth));
    CHECK(std::ranges::equal(game.written().find_command("Pay")->parameters, words, {}, &dlg::Parameter::name));
    CHECK(game.written().find_command("door slams"));
    editor.add_key("Faulty", "nothing > 1");
    CHECK_FALSE(editor.edits());
  }
}

TEST_CASE("dialogue.toml is told to keep a table, whatever it says of that already") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "[markdown.unmodeled]\ntable = \"keep\"\n"},
      {"# [markdown.unmodeled]\n", "# [markdown.unmodeled]\n\n[markdown.unmodeled]\ntable = \"keep\"\n"},
      {"[ markdown.unmodeled ] # a\r\n[diagnostics]",
       "[ markdown.unmodeled ] # a\r\ntable = \"keep\"\r\n[diagnostics]"},
      {"[markdown.unmodeled]\ntable = 'ignore' # a", "[markdown.unmodeled]\ntable = \"keep\" # a"},
      {"markdown.unmodeled.table = 'ignore'", "markdown.unmodeled.table = \"keep\""},
      {"markdown = 1", "declined"},
  };
  for (const auto& [before, after] : cases) {
    const std::optional<TextEdit> edit = edit_to_keep(before, Unmodeled::table);
    CHECK_EQ(edit ? apply_edits(before, std::vector{*edit}) : "declined", after);
  }
}
