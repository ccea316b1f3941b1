#include <algorithm>

#include "tests/core/check/lints/lint_checks.hpp"

using namespace dlg;

namespace {

constexpr std::string_view ignore = "<!-- dialogue-lsp: ignore open-bracket -->";

// Writes the comment in place of each §.
std::string ignoring(std::string markup) {
  const std::string_view sign = "§";
  for (std::size_t at = markup.find(sign); at != std::string::npos; at = markup.find(sign)) {
    markup.replace(at, sign.size(), ignore);
  }
  return markup;
}

}  // namespace

TEST_CASE("an ignore comment covers the next block, and no more") {
  for (const char* markup :
       {"a ⟦[⟧\n\n§\nb [\\\nc [\n\nd ⟦[⟧", "§\n\n<!-- why -->\n\n- a [\n- b\n  - c [\n\nd ⟦[⟧", "§\n- a [\n- b [",
        "§\n> a [\n>\n> - b [\n\n> c ⟦[⟧", "> §\n> a [\n>\n> b ⟦[⟧", "> a\n>\n> §\n\nb ⟦[⟧",
        "> §\n> - a [\n> - b [\n>\n> c ⟦[⟧", "- a ⟦[⟧\n\n  §\n  b [\\\n  c [\n\n  d ⟦[⟧\n- e ⟦[⟧",
        "- a\n\n  §\n- b ⟦[⟧", "§\n# A\n\nb ⟦[⟧", "a ⟦[⟧\n\n§"}) {
    check_lint("open-bracket", {ignoring(markup)});
  }
}

TEST_CASE("it may name several lints, wherever they are found") {
  check_quiet({"<!--dialogue-lsp: ignore open-bracket, merged-speakers because it is a sign-->\nMara: a [\nTobin: b",
               "cat: a\n\n<!-- dialogue-lsp: ignore merged-speakers -->\nMara: a\ncat: b",
               "Mara: a\n\nMara: a\n\nMara: a\n\n<!-- dialogue-lsp: ignore similar-speaker -->\nMira: b",
               "<!-- dialogue-lsp: ignore option-never-drawn -->\n- `100%` a\n- `%` b",
               "<!-- dialogue-lsp: ignore comment-hides-line -->\n<!-- a --> b"});
  check_lint("open-bracket",
             {"<!-- dialogue-lsp: ignore styled-jump -->\na ⟦[⟧", "<!-- ignore open-bracket -->\na ⟦[⟧"});
  check_codes("<!-- dialogue-lsp: ignore DLG1113 -->\n⟦=>⟧", {"DLG1113"});
}

TEST_CASE("a name that silences nothing is reported") {
  const auto comment = [](const std::string& words) { return "<!-- dialogue-lsp: " + words + " -->\na"; };
  for (const char* names :
       {"⟦open-braket⟧", "⟦open_bracket⟧", "⟦open bracket⟧", "⟦spelling⟧", "⟦всё⟧", "⟦not-utf8⟧", "⟦DLG1116⟧, ⟦dlg116⟧",
        "styled-jump,\n⟦unreachble⟧ for now", "styled-jump and ⟦merged-list⟧"}) {
    check_lint("invalid-ignore", {comment(std::string("ignore ") + names)});
  }
  check_lint("invalid-ignore",
             {"⟦<!-- dialogue-lsp: ignore -->⟧", "- a\n\n  ⟦<!-- dialogue-lsp: ignor unreachable -->⟧"});
  for (const char* names :
       {"Open-Bracket, it is a well-known sign", "unreachable reachable from the game",
        "missing-script as DLG2016 says", "styled-jump -- no open-braket here", "the open-bracket"}) {
    check_quiet({comment(std::string("ignore ") + names)});
  }
  check_quiet({"<!-- dialogue-lsp says to ignore this -->"});
  CHECK_EQ(message_of(comment("ignore open-braket"), "invalid-ignore"),
           "“open-braket” is not the name of a lint, so it silences nothing. Did you mean open-bracket?");
  CHECK(message_of(comment("ignore open bracket"), "invalid-ignore").ends_with("Did you mean open-bracket?"));
  CHECK(message_of(comment("ignore DLG1116"), "invalid-ignore").find("dialogue.toml") != std::string::npos);
}

TEST_CASE("what is ignored does not count towards the limit") {
  const Script script(repeat("a [\n\n", 3) + ignoring("§\n") + repeat("- a [\n", 9));
  CHECK(script.diagnostics(3) == script.diagnostics());
  CHECK_EQ(script.diagnostics(2).back().details.at(0), "2");
}

TEST_CASE("settings switch a lint off or change its severity") {
  const std::string text = "a [\n\ncat: a\ncat: b\n\ncat: a\n\ncat: a\n\nCat: a\n\n- `100%` a\n- `%` b";
  const auto set_to = [&](const std::string& level) {
    std::string toml = "[lints]\n";
    for (const char* name : {"open-bracket", "merged-speakers", "similar-speaker", "option-never-drawn"}) {
      toml.append(name).append(" = '").append(level).append("'\n");
    }
    return lints_of(Script(text, editor_config(toml)));
  };
  CHECK(set_to("off").empty());
  for (const Severity severity : {Severity::error, Severity::warning, Severity::information, Severity::hint}) {
    const std::vector<Diagnostic> lints = set_to(std::string(severity_name(severity)));
    CHECK_EQ(std::ranges::count(lints, severity, &Diagnostic::severity), 4);
  }
}

TEST_CASE("lints from elsewhere pass the same filter") {
  const Marked marked("<!-- dialogue-lsp: ignore unreachable -->\n⟦# A⟧\n\n⟦b⟧");
  const Script script(marked.text, editor_config("[lints]\nunreachable = 'error'\nendless-loop = 'off'"));
  std::vector<Diagnostic> lints{{Rule::unreachable, marked.ranges[0]},
                                {Rule::unreachable, marked.ranges[1]},
                                {Rule::endless_loop, marked.ranges[1]}};
  const IgnoreTable ignores(script.snapshot());
  Silence(script.snapshot(), ignores).filter(lints);
  REQUIRE_EQ(lints.size(), 1);
  CHECK(lints[0].range == marked.ranges[1]);
  CHECK(lints[0].severity == Severity::error);
}
