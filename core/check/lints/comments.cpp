#include "core/check/lints/comments.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "core/check/lints/slips.hpp"
#include "core/text/similar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::string_view comment_opener = "<!--";
constexpr std::string_view comment_closer = "-->";

bool take(std::string_view& rest, std::string_view word) {
  const bool found = rest.starts_with(word);
  rest = found ? trim_start(rest.substr(word.size())) : rest;
  return found;
}

// What a comment tells us: the text after `dialogue-lsp:`.
std::optional<std::string_view> order_in(std::string_view source) {
  std::string_view rest = source.substr(0, source.find(comment_closer));
  return take(rest, comment_opener) && take(rest, "dialogue-lsp:") ? std::optional(trim_end(rest)) : std::nullopt;
}

// Up to any `--`, after which all is reason.
std::vector<std::string_view> words_in(std::string_view text) {
  const auto is_in_word = [](char c) { return is_ascii_letter(c) || is_ascii_digit(c) || c == '-' || c == '_'; };
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, std::ranges::find_if_not(text, is_in_word) - text.begin());
    if (word == "--") {
      break;
    }
    if (!word.empty()) {
      words.push_back(word);
    }
    text.remove_prefix(std::max<std::size_t>(word.size(), 1));
  }
  return words;
}

std::optional<Rule> find_lint(std::string_view name) {
  const std::optional<Rule> rule = find_rule(name);
  return rule && info(*rule).origin == Origin::lint ? rule : std::nullopt;
}

std::optional<Rule> nearest_lint(std::string_view word) {
  std::vector<std::string_view> names;
  for (const RuleInfo& rule : all_rules()) {
    if (rule.origin == Origin::lint) {
      names.push_back(rule.code);
    }
  }
  const std::optional<std::string_view> name = nearest(word, names);
  return name ? find_rule(*name) : std::nullopt;
}

std::string suggestion(Rule lint) { return "Did you mean " + std::string(info(lint).code) + "?"; }

// Nothing for a word that seems to be part of the reason. Once that has begun, only a word with a hyphen is suspect.
std::optional<std::string> advice_for_word(std::string_view word, bool is_in_reason, const std::set<Rule>& named) {
  if (!is_in_reason && fold_case(word).starts_with("dlg")) {
    return "The compiler's codes can only be switched off for every script, with `disable` under [diagnostics] in "
           "dialogue.toml, and its errors not at all.";
  }
  if (!is_in_reason && find_rule(word)) {
    return "A message about the input itself goes only when its cause does.";
  }
  const bool may_be_name = !is_in_reason || word.find('-') != std::string_view::npos;
  const std::optional<Rule> meant = may_be_name ? nearest_lint(word) : std::nullopt;
  return meant && !named.contains(*meant) ? std::optional(suggestion(*meant)) : std::nullopt;
}

void report_name(std::string_view name, const std::string& advice, NodeRef comment, ChunkReport& report) {
  report.add(Rule::invalid_ignore, range_of(name, comment), {in_quotes(name) + " is not the name of a lint", advice});
}

void lint_order(std::string_view order, NodeRef comment, ChunkReport& report) {
  if (!take(order, "ignore") || order.empty()) {
    report.add(Rule::invalid_ignore, comment.range(),
               {"This comment does not say “ignore” and a lint's name",
                "Write it like <!-- dialogue-lsp: ignore unreachable -->."});
    return;
  }
  const std::set<Rule> named = ignored_by_comment(comment.source());
  bool is_in_reason = false;
  bool has_name = !named.empty();
  for (const std::string_view word : words_in(order)) {
    if (find_lint(word)) {
      continue;
    }
    if (const std::optional<std::string> advice = advice_for_word(word, is_in_reason, named)) {
      report_name(word, *advice, comment, report);
      has_name = true;
    } else {
      is_in_reason = true;
    }
  }
  if (!has_name) {
    // Its words may be one name, as in “open bracket”.
    const std::optional<Rule> meant = nearest_lint(order);
    report_name(order, meant ? suggestion(*meant) : "Use the name that is shown with the finding.", comment, report);
  }
}

}  // namespace

std::string_view hidden_by_comment(std::string_view source) {
  while (source.starts_with(comment_opener)) {
    const std::size_t end = source.find(comment_closer);
    source = end == std::string_view::npos ? "" : trim_start(source.substr(end + comment_closer.size()));
  }
  // As in `<!-- north --> south -->`, where all of it was meant as the comment.
  const bool closes_again = source.ends_with(comment_closer) && source.find(comment_opener) == std::string_view::npos;
  return closes_again ? "" : source;
}

std::set<Rule> ignored_by_comment(std::string_view source) {
  std::set<Rule> lints;
  if (std::string_view order = order_in(source).value_or(""); take(order, "ignore")) {
    for (const std::string_view word : words_in(order)) {
      if (const std::optional<Rule> lint = find_lint(word)) {
        lints.insert(*lint);
      }
    }
  }
  return lints;
}

void lint_comment(NodeRef comment, ChunkReport& report) {
  if (const std::string_view hidden = hidden_by_comment(comment.source()); !hidden.empty()) {
    report.add(Rule::comment_hides_line, range_of(hidden, comment), {excerpt(hidden)});
  }
  if (const std::optional<std::string_view> order = order_in(comment.source())) {
    lint_order(*order, comment, report);
  }
}

}  // namespace dlg
