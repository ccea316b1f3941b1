#include "core/ide/rename/spelling.hpp"

#include "core/ide/navigation/names.hpp"
#include "core/ide/rename/steps.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg::renaming {
namespace {

std::string quoted_if(bool is_needed, const std::string& name) { return is_needed ? '"' + name + '"' : name; }

std::string spell_tag(std::string_view written, std::string_view rest, const std::string& name) {
  // Without its quotes, the name would run on into a word that touches it.
  const bool would_run_on = written.ends_with('"') && leading_identifier(name + std::string(rest.substr(0, 4))) != name;
  return "#" + quoted_if(!is_identifier(name) || would_run_on, name);
}

std::string toml_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    escaped += c == '\\' || c == '"' ? "\\" : "";
    escaped += c;
  }
  return escaped;
}

}  // namespace

std::string checked_name(SymbolKind kind, std::string_view typed) {
  std::string_view name = typed;
  if ((kind == SymbolKind::id && name.starts_with('@')) || (kind == SymbolKind::tag && name.starts_with('#'))) {
    name.remove_prefix(1);
  }
  if (name.size() >= 2 && name.starts_with('"') && name.ends_with('"')) {
    name = trim(name.substr(1, name.size() - 2));
  }
  if (name.empty()) {
    throw Refusal("A name cannot be empty.");
  }
  if ((kind == SymbolKind::id || kind == SymbolKind::command) && !is_identifier(name)) {
    throw Refusal(in_quotes(typed) + (kind == SymbolKind::id ? " cannot be an id" : " cannot name a command") +
                  ". Use only letters, digits and _, and do not start with a digit.");
  }
  if (kind == SymbolKind::tag && name.starts_with('#')) {
    throw Refusal("Tags that start with ## are reserved by DialogueDown.");
  }
  if (name.find_first_of("\"`") != std::string_view::npos) {
    throw Refusal("A name cannot hold a straight double quote or a backtick, since a script has no way to write one.");
  }
  return std::string(name);
}

TextEdit respell(NodeRef use, const std::string& name) {
  const Range range = navigation::name_range(use);
  const std::string_view text = use.owner().chunk->text();
  const Range local = range - use.owner().offset;
  switch (use.kind()) {
    case Kind::speaker_name:
      return {range, quoted_if(!is_identifier(name), name)};
    case Kind::speaker_id:
      return {range, "@" + name};
    case Kind::tag:
      return {range, spell_tag(slice(text, local), text.substr(local.end), name)};
    case Kind::weight: {
      const bool has_quotes = text.substr(0, local.begin).ends_with('"');
      return {range, quoted_if(!has_quotes && read_weight(name + "%")->kind != WeightKind::dynamic, name)};
    }
    default:
      return {range, name};
  }
}

TextEdit respell(std::string_view toml, const navigation::SettingsName& entry, const std::string& name) {
  const std::string_view string = slice(toml, entry.string);
  if (string.starts_with('"')) {
    return {entry.range, toml_escaped(name)};
  }
  if (name.find('\'') == std::string::npos || string.starts_with("'''")) {
    return {entry.range, name};
  }
  // A string in single quotes has no escapes, and so no way to hold one.
  const std::string value = std::string(slice(toml, {entry.string.begin + 1, entry.range.begin})) + name +
                            std::string(slice(toml, {entry.range.end, entry.string.end - 1}));
  return {entry.string, '"' + toml_escaped(value) + '"'};
}

}  // namespace dlg::renaming
