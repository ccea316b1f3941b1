#include "core/config/settings_editor.hpp"

#include <algorithm>
#include <map>

#include "core/config/editor_settings.hpp"
#include "core/config/toml_path.hpp"
#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

enum Table : std::size_t { variables, keys, commands };
constexpr std::array<std::string_view, 3> table_names{"variables", "keys", "commands"};

// Where a table's next entry goes, and what must stand before each.
struct Opening {
  Offset offset = 0;
  std::string lead;
  // Only in braces that are still empty.
  bool is_first = false;
};

std::string indentation_at(std::string_view text, Offset offset) {
  const std::string_view line = text.substr(line_start(text, offset));
  return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

// Nothing for a table that is missing, or that only the headers of its entries make: both can get a header.
std::optional<Opening> find_opening(std::string_view text, std::span<const TomlToken> tokens, std::string_view table,
                                    const std::string& ending) {
  std::optional<Opening> opening;
  TomlPath path(text);
  Offset statement = 0;
  bool starts_statement = true;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const TomlToken& token = tokens[i];
    statement = starts_statement ? token.range.begin : statement;
    path.take(token);
    starts_statement = token.kind == TomlToken::Kind::line_ending && !path.is_in_brackets();
    const bool is_last = i + 1 == tokens.size() || tokens[i + 1].kind == TomlToken::Kind::line_ending;
    if (!is_last || token.kind == TomlToken::Kind::line_ending || path.is_in_brackets() || path.name(0) != table) {
      continue;
    }
    const std::size_t header = path.is_in_header() ? path.parts().size() : path.header_size();
    if (header == 0 && path.parts().size() == 1 && text[token.range.begin] == '}') {
      const Range before = tokens[i - 1].range;
      return Opening{before.end, ", ", text[before.begin] == '{'};
    }
    if (header <= 1) {
      opening = {line_end(text, token.range.end),
                 ending + indentation_at(text, statement) + (header == 0 ? std::string(table) + "." : "")};
    }
  }
  return opening;
}

// What leaves one blank line between the text and a new table.
std::string gap_after(std::string_view text, const std::string& ending) {
  text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  const std::uint32_t endings = count_line_endings(text.substr(trim_end(text).size()));
  return text.empty() || endings > 1 ? "" : endings == 1 ? ending : ending + ending;
}

std::string claim(std::set<std::string, std::less<>>& taken, std::string_view wanted) {
  const std::string stem = std::string(wanted) + (!wanted.empty() && is_ascii_digit(wanted.back()) ? "_" : "");
  std::string name(wanted);
  for (std::size_t number = 2; !taken.insert(name).second; ++number) {
    name = stem + std::to_string(number);
  }
  return name;
}

template <typename Spell>
std::string listed(std::span<const std::string> words, const Spell& spell) {
  std::string list;
  for (const std::string& word : words) {
    list.append(&word == words.data() ? "" : ", ").append(spell(word));
  }
  return list;
}

}  // namespace

SettingsEditor::SettingsEditor(std::string text, std::string_view ending) : text_(std::move(text)) {
  const std::string_view own = slice(text_, {line_end(text_, 0), next_line(text_, 0)});
  ending_ = own.empty() ? ending : own;
  if (const auto settings = read_editor_settings({}, text_).settings) {
    key_names_ = settings->game->written_keys;
    command_names_ = settings->game->written_commands;
  }
}

std::string SettingsEditor::claim_key_name(std::string_view wanted) { return claim(key_names_, wanted); }
std::string SettingsEditor::claim_command_name(std::string_view wanted) { return claim(command_names_, wanted); }

void SettingsEditor::add_variable(std::string_view name, VariableType type, std::optional<std::string_view> start,
                                  std::span<const std::string> choices) {
  std::string fields = "type = " + toml_string(info(type).name);
  if (!choices.empty()) {
    fields += ", choices = [" + listed(choices, toml_string) + "]";
  }
  if (start) {
    const std::optional<bool> truth = info(type).family == Family::truth ? read_truth(*start) : std::nullopt;
    const std::optional<Value> whole = info(type).family == Family::whole ? read_whole(*start) : std::nullopt;
    fields += ", start = " + (truth ? *truth ? "true" : "false" : whole ? std::to_string(*whole) : toml_string(*start));
  }
  reserve_key_name(name);
  entries_[variables].push_back({std::string(name), toml_key(name) + " = { " + fields + " }"});
}

void SettingsEditor::add_key(std::string_view name, std::string_view test) {
  reserve_key_name(name);
  entries_[keys].push_back({std::string(name), toml_key(name) + " = " + toml_string(test)});
}

void SettingsEditor::add_command(std::string_view name, std::string_view rule, std::span<const std::string> parameters,
                                 std::string_view doc) {
  const std::string signature =
      std::string(name) + (parameters.empty() ? "" : "(" + listed(parameters, std::identity()) + ")");
  const std::string value =
      doc.empty() ? toml_string(rule) : "{ does = " + toml_string(rule) + ", doc = " + toml_string(doc) + " }";
  reserve_command_name(name);
  entries_[commands].push_back({std::string(name), toml_key(signature) + " = " + value});
}

std::optional<std::vector<TextEdit>> SettingsEditor::edits() const {
  std::vector<TextEdit> found = insertions();
  return reads_back(found) ? std::optional(std::move(found)) : std::nullopt;
}

std::vector<TextEdit> SettingsEditor::insertions() const {
  const std::vector<TomlToken> tokens = toml_tokens(text_);
  std::map<Offset, std::string> inserted;
  std::string new_tables;
  for (const Table table : {variables, keys, commands}) {
    if (entries_[table].empty()) {
      continue;
    }
    const std::optional<Opening> opening = find_opening(text_, tokens, table_names[table], ending_);
    std::string lines;
    for (const Entry& entry : entries_[table]) {
      lines.append(!opening ? ending_ : opening->is_first && lines.empty() ? "" : opening->lead).append(entry.line);
    }
    if (opening) {
      inserted[opening->offset] += lines;
    } else {
      new_tables += new_tables.empty() ? gap_after(text_, ending_) : ending_;
      new_tables.append("[").append(table_names[table]).append("]").append(lines).append(ending_);
    }
  }
  if (!new_tables.empty()) {
    inserted[length(text_)] += new_tables;
  }
  std::vector<TextEdit> found;
  found.reserve(inserted.size());
  for (auto& [offset, words] : inserted) {
    found.push_back({{offset, offset}, std::move(words)});
  }
  return found;
}

bool SettingsEditor::reads_back(std::span<const TextEdit> edits) const {
  std::string edited = text_;
  for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
    edited.insert(edit->range.begin, edit->text);
  }
  const auto before = read_editor_settings({}, text_).settings;
  const auto after = read_editor_settings({}, std::move(edited)).settings;
  if (!before || !after) {
    return false;
  }
  const auto are_new_and_sound = [](const std::vector<Entry>& entries, const auto& taken, const auto& sound) {
    return std::ranges::all_of(
        entries, [&](const Entry& entry) { return !taken.contains(entry.name) && sound.contains(entry.name); });
  };
  return are_new_and_sound(entries_[variables], before->game->written_keys, after->game->variable_names) &&
         are_new_and_sound(entries_[keys], before->game->written_keys, after->game->key_names) &&
         are_new_and_sound(entries_[commands], before->game->written_commands, after->game->command_names);
}

std::string toml_escaped(std::string_view text) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string escaped;
  for (const char c : text) {
    if (const auto byte = static_cast<unsigned char>(c); byte < ' ' || byte == 0x7F) {
      escaped.append("\\u00").append({digits[byte / 16], digits[byte % 16]});
    } else {
      escaped.append(c == '\\' || c == '"' ? "\\" : "") += c;
    }
  }
  return escaped;
}

std::string toml_string(std::string_view text) { return '"' + toml_escaped(text) + '"'; }

std::string toml_key(std::string_view name) {
  const auto is_bare = [](char c) { return is_ascii_letter(c) || is_ascii_digit(c) || c == '_' || c == '-'; };
  return !name.empty() && std::ranges::all_of(name, is_bare) ? std::string(name) : toml_string(name);
}

}  // namespace dlg
