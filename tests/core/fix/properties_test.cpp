#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/fix/refactor/refactorings.hpp"
#include "core/odds/choice.hpp"
#include "core/syntax/reading.hpp"
#include "tests/core/fix/fixed.hpp"
#include "tests/core/support/flow_shape.hpp"
#include "tests/core/support/random_story.hpp"

namespace {

// What a writer meant, and what they typed.
constexpr std::pair<std::string_view, std::string_view> slips[]{{"(#scene-", "(#sceen-"},
                                                                {"(#scene-", "(#Scene-"},
                                                                {"(#", "("},
                                                                {")\n", ") Bye.\n"},
                                                                {"=> [", "=> [`Roll()` "},
                                                                {"](", "] ("},
                                                                {"`if`", "`elseif`"},
                                                                {"`elseif`", "`if`"},
                                                                {"`elseif`", "`else`"},
                                                                {"`else`", "`elseif`"},
                                                                {"?`", "`"},
                                                                {"?`\n", "?` Now.\n"},
                                                                {"()`", "( )`"},
                                                                {"`%` ", ""},
                                                                {"%`", "7%`"},
                                                                {"`%`", "`-5%`"},
                                                                {"Mira", "*Mira*"},
                                                                {"@m", "@n"},
                                                                {": ", " @m: "},
                                                                {": ", " ##default: "},
                                                                {": ", " ##calm: "},
                                                                {": ", ": `Wet?` "},
                                                                {": ", ": so  "},
                                                                {"Zoë", "#sad"},
                                                                {"# Scene 1", "# Scene 0"},
                                                                {"# Scene 2", "#"},
                                                                {"- ", "- # "},
                                                                {"\n\n", "\n\n***\n\n"},
                                                                {"\n\n", "\n\n- `0%` 😭\n\n"},
                                                                {"\n\n", "\n\n* `30%` 港\n\n"},
                                                                {">\n", "\n"},
                                                                {"\n\n", "\n\n+ a\n  + b\n    + c\n      + d\n+\n\n"}};

std::string saved_somehow(Random& random, std::string text) {
  text.erase(random.one_in(2) ? text.find_last_not_of('\n') + 1 : text.size());
  return (random.one_in(8) ? "\xEF\xBB\xBF" : "") + fixed::with_ending(text, random.pick({"\n", "\r\n", "\r"}));
}

std::string story_with_slips(Random& random) {
  std::string text = random_story(random);
  for (int count = 0; count < 6; ++count) {
    const auto [meant, typed] = slips[random.below(std::size(slips))];
    if (const std::size_t at = text.find(meant, random.below(text.size() + 1)); at != std::string::npos) {
      text.replace(at, meant.size(), typed);
    }
  }
  return saved_somehow(random, text);
}

std::vector<dlg::Diagnostic> findings_of(const dlg::Script& script) {
  std::vector<dlg::Diagnostic> findings = script.diagnostics();
  std::erase_if(findings,
                [](const dlg::Diagnostic& found) { return dlg::info(found.rule).origin != dlg::Origin::compiler; });
  std::ranges::copy_if(background_lints(world_of(script.snapshot().text())), std::back_inserter(findings),
                       [](const dlg::Diagnostic& found) { return found.rule == dlg::Rule::falls_through; });
  return findings;
}

std::ptrdiff_t count_of(const std::vector<dlg::Diagnostic>& findings, dlg::Rule rule) {
  return std::ranges::count(findings, rule, &dlg::Diagnostic::rule);
}

// A name and an id that cannot be joined are one error, whichever reason it gives.
dlg::Rule kind_of_error(const dlg::Diagnostic& found) {
  const bool is_conflict = found.rule == dlg::Rule::id_taken || found.rule == dlg::Rule::second_id;
  return is_conflict ? dlg::Rule::ambiguous_speaker : found.rule;
}

std::string new_error(const std::vector<dlg::Diagnostic>& before, const std::vector<dlg::Diagnostic>& after) {
  for (const dlg::Diagnostic& found : after) {
    const auto count_in = [&](const auto& all) { return std::ranges::count(all, kind_of_error(found), kind_of_error); };
    if (found.severity == dlg::Severity::error && count_in(after) > count_in(before)) {
      return std::string(found.code());
    }
  }
  return "";
}

std::set<std::string> endings_in(std::string_view text) {
  std::set<std::string> endings;
  for (dlg::Offset at = 0; dlg::line_end(text, at) < text.size(); at = dlg::next_line(text, at)) {
    endings.emplace(dlg::slice(text, {dlg::line_end(text, at), dlg::next_line(text, at)}));
  }
  return endings;
}

// Returns how many fixes it tried for each rule.
std::map<dlg::Rule, int> check_every_fix(const std::string& text) {
  std::map<dlg::Rule, int> tried;
  const dlg::Script script(text);
  const std::vector<dlg::Diagnostic> before = findings_of(script);
  for (const dlg::Diagnostic& finding : before) {
    for (const dlg::Fix& fix : fixed::fixes(script, finding)) {
      const std::string edited = dlg::apply_edits(text, fix.edits);
      const std::vector<dlg::Diagnostic> after = findings_of(dlg::Script(edited));
      INFO(std::string(finding.code()), " ", fix.title, ": «", mark(text, {finding.range}), "» to «", edited, "»");
      REQUIRE_LT(count_of(after, finding.rule), count_of(before, finding.rule));
      REQUIRE_EQ(new_error(before, after), "");
      REQUIRE_LE(endings_in(edited).size(), std::max<std::size_t>(endings_in(text).size(), 1));
      ++tried[finding.rule];
    }
  }
  return tried;
}

dlg::Choice choice_at(const dlg::Snapshot& snapshot, dlg::Offset offset) {
  const std::vector<dlg::NodeRef> path = snapshot.path_at(offset);
  const auto list =
      std::find_if(path.rbegin(), path.rend(), [](dlg::NodeRef node) { return node.is(dlg::Kind::list); });
  return dlg::Choice(dlg::options_of(snapshot, *list));
}

std::vector<double> chances(const dlg::Choice& choice) { return dlg::resolve_draw(choice.stakes()).probabilities; }

void check_purpose(dlg::RefactoringKind kind, const dlg::Snapshot& before, const dlg::Snapshot& after,
                   dlg::Offset first_option) {
  using enum dlg::RefactoringKind;
  const dlg::Choice was = choice_at(before, first_option);
  const dlg::Choice is = choice_at(after, first_option);
  REQUIRE_EQ(is.options.size(), was.options.size());
  REQUIRE_EQ(is.is_random, kind != to_menu);
  for (std::size_t i = 0; i < is.options.size() && is.is_random; ++i) {
    const double meant = kind == write_autos ? chances(was)[i] : 1.0 / is.options.size();
    REQUIRE_LE(std::abs(chances(is)[i] - meant), meant * 1e-4);
  }
  // As menus, the two differ in nothing.
  const auto as_menu = [&](const dlg::Snapshot& snapshot) {
    for (const auto& [other, change] : dlg::refactorings_at(snapshot, first_option, dlg::Trigger::asked)) {
      if (other == to_menu) {
        return flow_shape(dlg::Script(dlg::apply_edits(snapshot.text(), change.edits)).snapshot());
      }
    }
    return choice_at(snapshot, first_option).is_random ? "" : flow_shape(snapshot);
  };
  if (const std::string old_shape = as_menu(before); !old_shape.empty()) {
    REQUIRE_EQ(as_menu(after), old_shape);
  }
}

}  // namespace

TEST_CASE("every quick fix for a slip in a story removes its finding and adds no error") {
  std::map<dlg::Rule, int> tried;
  for (std::uint32_t seed = 0; seed < test_cases(80); ++seed) {
    Random random(seed);
    tried.merge(check_every_fix(story_with_slips(random)));
  }
  CHECK_GE(tried.size(), std::min(25U, test_cases(80)));
}

TEST_CASE("every quick fix among random scraps removes its finding and adds no error") {
  for (std::uint32_t seed = 0; seed < test_cases(300); ++seed) {
    Random random(seed);
    check_every_fix(random_scraps(random, 20));
  }
}

TEST_CASE("asking for certain fixes alone misses none of them") {
  const dlg::World world;
  for (std::uint32_t seed = 0; seed < test_cases(60); ++seed) {
    Random random(seed);
    const dlg::Script script(seed % 2 == 0 ? story_with_slips(random) : random_scraps(random, 20));
    for (const dlg::Diagnostic& finding : script.diagnostics()) {
      const std::vector<dlg::Fix> certain =
          dlg::fixes_for({fixed::path, script.snapshot(), script.index(), world, true}, finding);
      INFO(std::string(finding.code()));
      REQUIRE_EQ(std::ssize(certain), std::ranges::count_if(fixed::fixes(script, finding), &dlg::Fix::is_certain));
    }
  }
}

TEST_CASE("every refactoring keeps the flow and the odds, but for what it is meant to change") {
  std::set<dlg::RefactoringKind> tried;
  for (std::uint32_t seed = 0; seed < test_cases(30); ++seed) {
    Random random(seed);
    const std::string text = saved_somehow(random, random_story(random));
    const dlg::Script script(text);
    for (const dlg::ChunkRef chunk : script.snapshot().chunks) {
      for (const dlg::NodeRef node : chunk.nodes()) {
        if (!node.is(dlg::Kind::option)) {
          continue;
        }
        const dlg::Offset at = node.range().begin;
        for (const auto& [kind, change] : dlg::refactorings_at(script.snapshot(), at, dlg::Trigger::asked)) {
          const dlg::Script edited(dlg::apply_edits(text, change.edits));
          INFO(change.title, ": «", mark(text, {node.range()}), "» to «", edited.snapshot().text(), "»");
          REQUIRE_EQ(new_error(script.diagnostics(), edited.diagnostics()), "");
          REQUIRE_LE(endings_in(edited.snapshot().text()).size(), 1);
          if (kind == dlg::RefactoringKind::extract_scene) {
            REQUIRE_EQ(flow_shape(edited.snapshot()), flow_shape(script.snapshot()));
          } else if (choice_at(script.snapshot(), at).index_of(node) == 0) {
            check_purpose(kind, script.snapshot(), edited.snapshot(), at);
          }
          tried.insert(kind);
        }
      }
    }
  }
  CHECK_EQ(tried.size(), 5);
}
