#include "core/config/compiler_settings.hpp"

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "core/config/config.hpp"

namespace dlg {
namespace {

SettingsReading<CompilerSettings> read(const std::string& file) {
  return read_compiler_settings("dialogue.toml", file);
}

// Each mistake as "the words that it underlines: its message".
std::vector<std::string> mistakes(const std::string& file) {
  std::vector<std::string> found;
  for (const Diagnostic& diagnostic : read(file).diagnostics) {
    CHECK(diagnostic.rule == Rule::invalid_config);
    found.push_back(std::string(slice(file, diagnostic.range)) + ": " + diagnostic.message());
  }
  return found;
}

std::string replaced(std::string_view text, char old, std::string_view replacement) {
  std::string result;
  for (const char& c : text) {
    result += c == old ? replacement : std::string_view(&c, 1);
  }
  return result;
}

TEST_CASE("an id or a tag that is written as in a script is doubted") {
  CHECK(mistakes("[[speakers]]\nname = 'Mira'\nid = '@m'\ntags = ['#voice=low', 'C#']\n") ==
        std::vector<std::string>{
            "'@m': All of “@m” counts as the name here, signs included. Did you mean “m”?",
            "'#voice=low': All of “#voice” counts as the name here, signs included. Did you mean “voice”?"});
}

TEST_CASE("dialogue.toml gives speakers, Markdown handling and disabled codes") {
  const std::string file = R"(mode = "stage-boundary"
[[speakers]]
name = "Zoë"
id = 'z'
default = true
tags = ["cook", "sum=1=1", { name = "a=b", value = "c" }, { name = "bare" }]
[[speakers]]
name = "小明"
default = false
[markdown.unmodeled]
table = "keep"
autolink = "ignore"
[diagnostics]
disable = ["dlg1116"]
)";
  const auto [settings, diagnostics] = read(file);
  CHECK(diagnostics.empty());
  CHECK(settings->text == file);
  REQUIRE(settings->speakers.size() == 2);
  const ConfiguredSpeaker& zoe = settings->speakers[0];
  CHECK(std::string(slice(file, zoe.name.range)) == "\"Zoë\"");
  CHECK(zoe.id->value == "z");
  CHECK(zoe.is_default);
  std::string tags;
  for (const ConfiguredTag& tag : zoe.tags) {
    tags += tag.name.value + ":" + tag.value.value_or("-") + " ";
  }
  CHECK(tags == "cook:- sum:1=1 a=b:c bare:- ");
  CHECK(settings->speakers[1].name.value == "小明");
  CHECK_FALSE(settings->speakers[1].is_default);
  CHECK(settings->ignored ==
        std::set{Unmodeled::code_block, Unmodeled::thematic_break, Unmodeled::link_definition, Unmodeled::autolink});
  CHECK_FALSE(Config{settings}.severity(Rule::doubled_spaces).has_value());
  CHECK(Config{settings}.severity(Rule::stray_arrow) == Severity::warning);
  CHECK(Config{}.severity(Rule::doubled_spaces) == Severity::information);
  CHECK(Config{} == Config{});
}

TEST_CASE("dialogue.toml may be spelled in any way that TOML allows") {
  for (const std::string file : {
           "speakers = [{ name = 'A', tags = ['t'] }]\nmarkdown.unmodeled.table = 'keep'",
           "markdown = { unmodeled = { 'table' = \"k\\u0065ep\" } }\n[[speakers]]\nname = '''A'''\n"
           "[[speakers.tags]]\nname = 't'",
       }) {
    const auto [settings, diagnostics] = read(file);
    CHECK(diagnostics.empty());
    CHECK(settings->speakers.at(0).tags.at(0).name.value == "t");
    CHECK_FALSE(settings->ignored.contains(Unmodeled::table));
  }
  CHECK(read("").settings->ignored == default_compiler_settings()->ignored);
}

TEST_CASE("each mistake in dialogue.toml is reported once, at its place") {
  struct Case {
    std::string file;
    std::string words;
    std::string advice;
  };
  const std::string speaker = "[[speakers]]\nname = 'Мира'\n";
  for (const Case& given : {
           Case{"mdoe = 'best-effort'", "mdoe", "Did you mean “mode”?"},
           Case{"[[speaker]]\nname = 'A'", "speaker", "Did you mean “speakers”?"},
           Case{"[lints]\na = 1", "lints", "mode, speakers, markdown or diagnostics"},
           Case{"mode = 'Best-Effort'", "'Best-Effort'", "Did you mean \"best-effort\"?"},
           Case{"mode = 'fast'", "'fast'", R"("best-effort" or "stage-boundary")"},
           Case{"mode = 1", "1", "This is a number"},
           Case{"[speakers]\nname = 'A'", "[speakers]", "[[speakers]]"},
           Case{"speakers = ['A']", "'A'", "a speaker must be a table"},
           Case{"[[speakers]]\nid = 'a'", "[[speakers]]", "has no name"},
           Case{"[[speakers]]\nnmae = 'A'", "nmae", "Did you mean “name”?"},
           Case{"[[speakers]]\nname = ''", "''", "empty"},
           Case{speaker + "id = ''", "''", "empty"},
           Case{speaker + "mode = 'best-effort'", "mode", "to the top of the file"},
           Case{speaker + "default = 'true'", "'true'", "true or false"},
           Case{speaker + "tags = 'cook'", "'cook'", "must be a list"},
           Case{speaker + "tags = ['🎲', 3]", "3", "a tag must be text"},
           Case{speaker + "tags = ['=3']", "'=3'", "no name"},
           Case{speaker + "tags = [{ value = 'a' }]", "{ value = 'a' }", "no name"},
           Case{speaker + "tags = [{ name = 'a', value = 3 }]", "3", "value must be text"},
           Case{speaker + "tags = [{ name = 'a', valeu = '' }]", "valeu", "Did you mean “value”?"},
           Case{"[markdown.unmodelled]", "unmodelled", "Did you mean “unmodeled”?"},
           Case{"[markdown]\ntable = 'keep'", "table", "under [markdown.unmodeled]"},
           Case{"[markdown.unmodeled]\nraw_html = 'keep'", "raw_html", "Did you mean “raw-html”?"},
           Case{"[markdown.unmodeled]\ntable = 'drop'", "'drop'", R"("keep" or "ignore")"},
           Case{"[[diagnostics]]\n[[diagnostics]]", "diagnostics", "must be a table"},
           Case{"[diagnostics]\ndisable = 'DLG1116'", "'DLG1116'", "must be a list"},
           Case{"[diagnostics]\ndisable = ['1116']", "'1116'", "Did you mean \"DLG1116\"?"},
           Case{"[diagnostics]\ndisable = ['DLG9999']", "'DLG9999'", "not one of"},
           Case{"[diagnostics]\ndisable = ['DLG2009']", "'DLG2009'", "is an error"},
           Case{"[diagnostics]\ndisable = ['limit-pipes']", "'limit-pipes'", "comes from dialogue-lsp"},
       }) {
    CAPTURE(given.file);
    const std::vector<std::string> found = mistakes(given.file);
    REQUIRE(found.size() == 1);
    CAPTURE(found[0]);
    CHECK(found[0].starts_with(given.words + ": "));
    CHECK(found[0].find(given.advice) != std::string::npos);

    CHECK(mistakes(given.file + "\n") == found);
    CHECK(mistakes("\xEF\xBB\xBF" + given.file) == found);
    CHECK(mistakes(replaced("# é\n" + given.file + "\n", '\n', "\r\n")) == found);
    CHECK(mistakes(replaced("# é\n" + given.file + "\n", '\n', "\r")) == found);
    CHECK(mistakes(replaced("\t" + given.file, '\n', "\t\n\t")) == found);
  }
}

TEST_CASE("the sound entries of dialogue.toml count beside its mistakes") {
  const std::string file = R"(speakers = [
  { id = "nobody", default = true },
  { name = "A", id = 1, default = true, tags = [1, "t"] },
  { name = "B", default = true },
]
diagnostics.disable = ["DLG2009", "DLG1113"])";
  const auto [settings, diagnostics] = read(file);
  REQUIRE(diagnostics.size() == 5);
  REQUIRE(settings->speakers.size() == 2);
  CHECK(settings->speakers[0].is_default);
  CHECK(settings->speakers[0].tags.size() == 1);
  CHECK_FALSE(settings->speakers[1].is_default);
  CHECK(settings->disabled == std::set{Rule::stray_arrow});

  const Diagnostic& second_default = diagnostics[3];
  CHECK(second_default.range.begin == file.rfind("default"));
  CHECK(second_default.related->range.begin == file.find("default = true, tags"));
}

TEST_CASE("a syntax error leaves dialogue.toml with no meaning") {
  const auto [settings, diagnostics] = read("[[speakers]]\nname = Mira\nid = \n");
  CHECK_FALSE(static_cast<bool>(settings));
  CHECK(diagnostics.size() == 1);
}

}  // namespace
}  // namespace dlg
