#include "core/ide/rename/spelling.hpp"

#include "core/config/settings_editor.hpp"
#include "core/game/name_pattern.hpp"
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

std::string spell_in_rule(std::string_view toml, const navigation::SettingsName& entry, const std::string& name) {
  const char before = toml[entry.range.begin - 1];
  const bool is_key = entry.symbol.kind == SymbolKind::key;
  const bool has_quotes = !is_key && (before == '"' || before == '\'');
  if (!has_quotes && is_rule_word(is_key && names_family(entry.symbol.name) ? fill_holes(name, "x") : name)) {
    return name;
  }
  const bool is_literal = toml[entry.string.begin] == '\'' && !slice(toml, entry.string).starts_with("'''");
  if (is_key || (is_literal && name.find('\'') != std::string::npos)) {
    throw Refusal("A rule in dialogue-lsp.toml uses " + in_quotes(entry.symbol.name) + ", and could not spell " +
                  in_quotes(name) + ". Use one word of letters, digits and _, other than and, or, not and set.");
  }
  std::string escaped;
  for (const char c : name) {
    escaped.append(c == '\\' || (has_quotes && c == before) ? "\\" : "") += c;
  }
  return quoted_if(!has_quotes, escaped);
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

TextEdit respell(std::string_view toml, const navigation::SettingsName& entry, const std::string& new_name) {
  if (entry.string == entry.range) {
    return {entry.range, toml_key(new_name)};
  }
  const std::string name = entry.is_in_rule ? spell_in_rule(toml, entry, new_name) : new_name;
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
  return {entry.string, toml_string(value)};
}

}  // namespace dlg::renaming
