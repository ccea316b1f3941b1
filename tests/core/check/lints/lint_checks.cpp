#include "tests/core/check/lints/lint_checks.hpp"

#include <algorithm>

using namespace dlg;

std::string with_ending(std::string_view text, std::string_view ending) {
  std::string changed;
  for (const char& c : text) {
    changed += c == '\n' ? ending : std::string_view(&c, 1);
  }
  return changed;
}

Config editor_config(std::string toml) {
  return {.editor = read_editor_settings("dialogue-lsp.toml", std::move(toml)).settings};
}

std::vector<Diagnostic> lints_of(const Script& script) {
  std::vector<Diagnostic> found = script.diagnostics();
  std::erase_if(found, [](const Diagnostic& one) { return info(one.rule).origin != Origin::lint; });
  return found;
}

void check_lint(std::string_view name, std::initializer_list<std::string_view> markups, const Config& config) {
  for (const std::string_view markup : markups) {
    for (const std::string_view ending : {"\n", "\r\n", "\r"}) {
      const std::string expected = with_ending(markup, ending);
      const Marked script(expected);
      std::vector<Range> ranges;
      std::string others;
      for (const Diagnostic& found : lints_of(Script(script.text, config))) {
        ranges.push_back(found.range);
        others += found.code() == name ? "" : found.code();
      }
      const std::string marked = others + mark(script.text, ranges);
      CHECK_EQ(marked, expected);
      if (marked != expected) {
        break;
      }
    }
  }
}

void check_quiet(std::initializer_list<std::string_view> scripts, const Config& config) {
  check_lint("", scripts, config);
}

std::vector<Fix> fixes_of(const Script& script, const Diagnostic& diagnostic) {
  const std::string path = "a.dialogue.md";
  const World world;
  return fixes_for({path, script.snapshot(), script.index(), world}, diagnostic);
}

std::string with_fix(std::string text, const Fix& fix) {
  Offset last = length(text);
  for (auto edit = fix.edits.rbegin(); edit != fix.edits.rend(); last = edit++->range.begin) {
    REQUIRE((edit->range.begin <= edit->range.end && edit->range.end <= last));
    text.replace(edit->range.begin, edit->range.size(), edit->text);
  }
  return text;
}

void check_fix(std::string_view before, std::string_view after, Sure sure, std::size_t number) {
  INFO(std::string(before));
  for (const std::string_view ending : {"\n", "\r\n", "\r"}) {
    const Script script(with_ending(before, ending));
    const std::vector<Diagnostic> lints = lints_of(script);
    const std::vector<Fix> fixes = lints.empty() ? std::vector<Fix>() : fixes_of(script, lints[0]);
    const std::string fixed = number < fixes.size() ? with_fix(script.snapshot().text(), fixes[number]) : "no fix";
    CHECK_EQ(fixed, with_ending(after, ending));
    if (fixed != with_ending(after, ending)) {
      return;
    }
    CHECK_EQ(fixes[number].is_certain, sure == Sure::yes);
    CHECK(lints_of(Script(fixed)).empty());
  }
}

std::size_t count_fixes(std::string_view text) {
  const Script script(text);
  return fixes_of(script, lints_of(script).at(0)).size();
}
