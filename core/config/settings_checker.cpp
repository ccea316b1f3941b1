#include "core/config/settings_checker.hpp"

#include <algorithm>
#include <utility>

#include "core/text/similar.hpp"
#include "core/text/wording.hpp"

namespace dlg {
namespace {

std::string kind_name(TomlNode::Kind kind) {
  switch (kind) {
    case TomlNode::Kind::text:
      return "text in quotes";
    case TomlNode::Kind::boolean:
      return "true or false";
    case TomlNode::Kind::number:
      return "a number";
    case TomlNode::Kind::date:
      return "a date or a time";
    case TomlNode::Kind::list:
      return "a list";
    case TomlNode::Kind::table:
      break;
  }
  return "a table";
}

std::string alternatives(SettingsChecker::Words words, const std::string& quote) {
  return list_in_words(
      words, [&](std::string_view word) { return (quote + std::string(word)).append(quote); }, " or ", words.size());
}

}  // namespace

Diagnostic& SettingsChecker::report(Range range, std::string message) {
  return diagnostics_.emplace_back(Rule::invalid_config, range, std::vector{std::move(message)});
}

bool SettingsChecker::expect(const TomlNode& value, TomlNode::Kind kind, std::string_view what,
                             std::string_view example) {
  if (value.kind == kind) {
    return true;
  }
  // A list of tables runs over all that lies between its headers.
  const bool has_headers =
      value.kind == TomlNode::Kind::list && value.range.contains(value.key_range) && !value.key_range.empty();
  report(has_headers ? value.key_range : value.range, "This is " + kind_name(value.kind) + ", but " +
                                                          std::string(what) + " must be " + kind_name(kind) +
                                                          ". Write it like this: " + std::string(example));
  return false;
}

bool SettingsChecker::expect_filled_text(const TomlNode& value, std::string_view what, std::string_view example) {
  if (!expect(value, TomlNode::Kind::text, what, example)) {
    return false;
  }
  if (value.text.empty()) {
    report(value.range,
           "This is empty, which " + std::string(what) + " cannot be. Write it like this: " + std::string(example));
  }
  return !value.text.empty();
}

std::optional<std::size_t> SettingsChecker::choose(const TomlNode& value, Words words) {
  if (!expect(value, TomlNode::Kind::text, value.key, value.key + " = \"" + std::string(words.front()) + '"')) {
    return std::nullopt;
  }
  if (const auto found = std::ranges::find(words, value.text); found != words.end()) {
    return found - words.begin();
  }
  const std::optional<std::string_view> meant = nearest(value.text, words);
  report(value.range,
         in_quotes(value.text) + " is not a choice for " + value.key + ". " +
             (meant ? "Did you mean \"" + std::string(*meant) + "\"?" : "Write " + alternatives(words, "\"") + "."));
  return std::nullopt;
}

bool SettingsChecker::check_keys(const TomlNode& table, Words known, std::string_view what,
                                 std::span<const Home> homes) {
  const std::size_t reported = diagnostics_.size();
  for (const TomlNode& entry : table.children) {
    if (std::ranges::find(known, entry.key) != known.end()) {
      continue;
    }
    std::string message = in_quotes(entry.key) + " is not a setting of " + std::string(what) + ". ";
    if (const auto home = std::ranges::find(homes, entry.key, &Home::key); home != homes.end()) {
      message += "Move it " + std::string(home->place) + ".";
    } else if (const std::optional<std::string_view> meant = nearest(entry.key, known)) {
      message += "Did you mean “" + std::string(*meant) + "”?";
    } else {
      message += "Remove it, or write " + alternatives(known, "") + ".";
    }
    report(entry.key_range, std::move(message));
  }
  return diagnostics_.size() == reported;
}

const TomlNode* SettingsChecker::require(const TomlNode& table, std::string_view key, std::string message) {
  const TomlNode* found = table.find(key);
  const auto misspells = [&](const TomlNode& entry) { return nearest(entry.key, {&key, 1}).has_value(); };
  if (found == nullptr && std::ranges::none_of(table.children, misspells)) {
    report(table.range, std::move(message));
  }
  return found;
}

bool SettingsChecker::report_dotted_name(const TomlNode& entry, Words known) {
  const auto is_field = [&](const TomlNode& child) { return std::ranges::find(known, child.key) != known.end(); };
  if (entry.kind != TomlNode::Kind::table || entry.is_inline || entry.children.empty() ||
      std::ranges::any_of(entry.children, is_field)) {
    return false;
  }
  report(entry.key_range, "TOML reads a dot in a name as the start of a table. Put the whole name in quotes, as in \"" +
                              excerpt(entry.key + "." + entry.children.front().key) + "\".");
  return true;
}

void SettingsChecker::doubt_marks(std::string_view name, Range range, std::string_view marks) {
  const std::size_t first = name.find_first_not_of(marks);
  const std::string_view bare =
      first == std::string_view::npos ? name : name.substr(first, name.find_last_not_of(marks) + 1 - first);
  if (bare != name) {
    report(range, "All of " + in_quotes(name) + " counts as the name here, signs included. Did you mean " +
                      in_quotes(bare) + "?")
        .severity = Severity::warning;
  }
}

bool SettingsChecker::read_doc(const TomlNode& entry, std::string& doc) {
  const TomlNode* written = entry.find("doc");
  doc = written != nullptr ? written->text : "";
  return written == nullptr || expect(*written, TomlNode::Kind::text, "doc", R"(doc = "Chosen on the title screen.")");
}

std::vector<Diagnostic> SettingsChecker::take_diagnostics() {
  sort_diagnostics(diagnostics_);
  return std::exchange(diagnostics_, {});
}

}  // namespace dlg
