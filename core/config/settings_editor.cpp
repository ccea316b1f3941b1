#include "core/config/settings_editor.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <variant>

#include "core/config/editor_settings.hpp"
#include "core/config/toml.hpp"
#include "core/config/toml_path.hpp"
#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

enum Table : std::size_t { variables, keys, commands, story };
constexpr std::array<std::string_view, 4> table_names{"variables", "keys", "commands", "story"};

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
      std::size_t last = i - 1;
      while (tokens[last].kind == TomlToken::Kind::line_ending || text[tokens[last].range.begin] == ',') {
        --last;
      }
      const Range before = tokens[last].range;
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

std::string ending_of(std::string_view text, std::string_view otherwise) {
  const std::string_view own = slice(text, {line_end(text, 0), next_line(text, 0)});
  return std::string(own.empty() ? otherwise : own);
}

TextEdit keeping_edit(std::string_view text, const TomlNode& root, Unmodeled kind) {
  constexpr std::string_view keep = "\"keep\"";
  const TomlNode* markdown = root.find("markdown");
  const TomlNode* table = markdown != nullptr ? markdown->find("unmodeled") : nullptr;
  if (const TomlNode* value = table != nullptr ? table->find(setting_name(kind)) : nullptr) {
    return {value->range, std::string(keep)};
  }
  const std::string ending = ending_of(text, "\n");
  const std::string line = std::string(setting_name(kind)).append(" = ").append(keep);
  if (table != nullptr) {
    const Offset end = line_end(text, table->range.end);
    return {{end, end}, ending + line};
  }
  return {{length(text), length(text)}, gap_after(text, ending) + "[markdown.unmodeled]" + ending + line + ending};
}

}  // namespace

SettingsEditor::SettingsEditor(std::string text, std::string_view ending)
    : text_(std::move(text)), ending_(ending_of(text_, ending)) {}

void SettingsEditor::add_variable(std::string_view name, VariableType type, std::string_view start) {
  const std::string fields =
      "type = " + toml_string(info(type).name) + (start.empty() ? "" : ", start = " + std::string(start));
  entries_[variables].push_back({std::string(name), toml_key(name) + " = { " + fields + " }"});
}

void SettingsEditor::add_key(std::string_view name, std::string_view test) {
  entries_[keys].push_back({std::string(name), toml_key(name) + " = " + toml_string(test)});
}

void SettingsEditor::add_command(std::string_view name, std::string_view rule,
                                 std::span<const std::string> parameters) {
  std::string signature(name);
  for (const std::string& parameter : parameters) {
    signature.append(&parameter == parameters.data() ? "(" : ", ").append(parameter);
  }
  signature += parameters.empty() ? "" : ")";
  entries_[commands].push_back({std::string(name), toml_key(signature) + " = " + toml_string(rule)});
}

void SettingsEditor::add_start(std::string_view file) {
  entries_[story].push_back({"start", "start = " + toml_string(file)});
}

std::optional<std::vector<TextEdit>> SettingsEditor::edits() const {
  std::vector<TextEdit> found = insertions();
  return reads_back(found) ? std::optional(std::move(found)) : std::nullopt;
}

std::vector<TextEdit> SettingsEditor::insertions() const {
  const std::vector<TomlToken> tokens = toml_tokens(text_);
  std::map<Offset, std::string> inserted;
  std::string new_tables;
  for (const Table table : {variables, keys, commands, story}) {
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
  return are_new_and_sound(entries_[variables], before->game->written().keys, after->game->variable_names) &&
         are_new_and_sound(entries_[keys], before->game->written().keys, after->game->key_names) &&
         are_new_and_sound(entries_[commands], before->game->written().commands, after->game->command_names) &&
         (entries_[story].empty() || after->start);
}

std::optional<TextEdit> edit_to_keep(const std::string& text, Unmodeled kind) {
  const std::variant<TomlNode, Diagnostic> parsed = parse_toml(text);
  if (!std::holds_alternative<TomlNode>(parsed)) {
    return std::nullopt;
  }
  const TextEdit edit = keeping_edit(text, std::get<TomlNode>(parsed), kind);
  const auto [settings, mistakes] =
      read_compiler_settings({}, std::string(text).replace(edit.range.begin, edit.range.size(), edit.text));
  return settings && mistakes.empty() && !settings->ignored.contains(kind) ? std::optional(edit) : std::nullopt;
}

std::optional<TextEdit> edit_to_cast(const std::string& text, std::string_view name, std::string_view ending) {
  const std::string line_ending = ending_of(text, ending);
  const std::string entry =
      gap_after(text, line_ending) + "[[speakers]]" + line_ending + "name = " + toml_string(name) + line_ending;
  const auto before = read_compiler_settings({}, text);
  const auto after = read_compiler_settings({}, text + entry);
  const bool is_sound = before.settings && after.settings && after.diagnostics.size() == before.diagnostics.size();
  return is_sound ? std::optional(TextEdit{{length(text), length(text)}, entry}) : std::nullopt;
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
