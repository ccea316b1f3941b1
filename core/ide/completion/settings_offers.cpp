#include "core/ide/completion/settings_offers.hpp"

#include <algorithm>

#include "core/config/settings_editor.hpp"
#include "core/config/toml.hpp"
#include "core/config/toml_path.hpp"
#include "core/ide/completion/rule_offers.hpp"
#include "core/ide/completion/settings_vocabulary.hpp"
#include "core/text/wording.hpp"
#include "core/world/paths.hpp"

namespace dlg::completion {
namespace {

using Token = TomlToken::Kind;

bool is_closed_string(const TomlToken& token) {
  return token.kind == Token::string || token.kind == Token::long_string;
}

void sketch_entry(const TomlPath& path, const std::string& value, RulePlace& place) {
  const std::string_view table = path.name(0);
  if (path.parts().size() < 2 || (table != "variables" && table != "keys" && table != "commands")) {
    return;
  }
  EntrySketch& entry = (table == "variables" ? place.variables
                        : table == "keys"    ? place.keys
                                             : place.commands)[path.parts()[1].name];
  entry.is_variable = table == "variables";
  if (value.empty()) {
    return;
  }
  if (path.name(2) == "type") {
    const auto type = std::ranges::find(all_types(), value, &TypeInfo::name);
    entry.type =
        type == all_types().end() ? std::nullopt : std::optional(static_cast<VariableType>(type - all_types().begin()));
  } else if (path.name(2) == "choices") {
    entry.choices.push_back(value);
  } else if (path.name(2) == "for") {
    entry.members.push_back(value);
  } else if (path.name(2) == "doc") {
    entry.doc = doc_text(value);
  } else if (!entry.is_variable) {
    entry.rule = collapse_spaces(value);
  }
}

// The file with a letter at the cursor, so that there is a token there even before anything is typed.
class SettingsSite {
 public:
  SettingsSite(std::string_view file, std::string_view text, Offset cursor, const PlaceList& places)
      : places_(places), file_(file), text_(std::string(text).insert(cursor, "x")), cursor_(cursor) {
    TomlPath path(text_);
    char previous = 0;
    for (const TomlToken& token : toml_tokens(text_)) {
      path.take(token);
      const bool is_value = token.in_value && is_closed_string(token);
      sketch_entry(path,
                   is_value && !token.range.contains(cursor) ? read_toml_string(slice(text_, token.range)).value : "",
                   place_);
      if (path.parts().size() > 1 && path.name(0) == "players") {
        players_.emplace(path.name(1));
      }
      if (token.range.contains(cursor)) {
        note_place(token, path);
        starts_value_ = previous == '=' || previous == '[' || previous == ',';
      }
      previous = text_[token.range.begin];
    }
  }

  SettingsOffer offer() {
    if (token_ && !token_->in_value && token_->kind == Token::word) {
      return offer_keys();
    }
    if (!token_ || !token_->in_value || !starts_value_ || path_.empty()) {
      return {{cursor_, cursor_}};
    }
    return is_in_rule() && token_->kind != Token::word ? offer_rule() : offer_values();
  }

 private:
  void note_place(const TomlToken& token, const TomlPath& path) {
    token_ = token;
    is_in_header_ = path.is_in_header();
    word_ = token.range;
    for (const TomlPath::Part& part : path.parts()) {
      if (part.range.contains(cursor_)) {
        word_ = part.range;
        break;
      }
      path_.push_back(part.name);
    }
  }

  bool is_in_rule() const {
    return file_ == editor_settings_name && path_.size() > 1 &&
           (path_[0] == "keys" || path_ == SettingsPath{"expect", "always"} ||
            (path_[0] == "commands" && (path_.size() == 2 || path_[2] == "does")));
  }

  // Without the letter that was put in.
  static SettingsOffer at(Range range, Items items) { return {{range.begin, range.end - 1}, {std::move(items)}}; }

  SettingsOffer offer_keys() const {
    const bool ends_key = trim_start(slice(text_, {word_.end, line_end(text_, word_.end)})).find_first_of("=.") != 0;
    Items items;
    for (const auto& [name, detail, header, documentation] : keys_under(file_, path_)) {
      const std::string text = is_in_header_ || !ends_key ? name : header.empty() ? name + " = " : header;
      items.push_back(
          {.label = name, .kind = ItemKind::tag, .detail = detail, .text = text, .documentation = documentation});
    }
    return at(word_, std::move(items));
  }

  // Between the quotes, or to the end of the line where the closing one is still missing.
  Range inside_string() const {
    const std::string_view written = slice(text_, token_->range);
    const Offset quotes = written.starts_with(std::string(3, written[0])) ? 3 : 1;
    return {token_->range.begin + quotes, is_closed_string(*token_) ? token_->range.end - quotes : token_->range.end};
  }

  Range word_within(Range bounds) const {
    Range word{cursor_, cursor_ + 1};
    while (word.begin > bounds.begin && is_rule_word_byte(text_[word.begin - 1])) {
      --word.begin;
    }
    while (word.end < bounds.end && is_rule_word_byte(text_[word.end]) && text_.compare(word.end, 2, "-=") != 0) {
      ++word.end;
    }
    return word;
  }

  bool is_literal_string() const { return text_[token_->range.begin] == '\''; }

  // As the string at the cursor must spell them. One in single quotes has no escapes.
  Items escaped(Items items) const {
    if (is_literal_string()) {
      std::erase_if(items, [](const Item& item) { return item.text.find_first_of("'\r\n") != std::string::npos; });
      return items;
    }
    for (Item& item : items) {
      item.filter = item.text.starts_with('"') ? item.text.substr(1) : "";
      item.text = toml_escaped(item.text);
    }
    return items;
  }

  SettingsOffer offer_values() const {
    const bool is_bare = token_->kind == Token::word;
    Items items;
    if (is_bare && path_.size() == 2 && path_[0] == "variables") {
      for (const TypeInfo& type : all_types()) {
        const std::string name(type.name);
        items.push_back({name, ItemKind::value, "type",
                         "{ type = \"" + name + (name == "dropdown" ? "\", choices = [] }" : "\" }")});
      }
    }
    std::vector<SettingsWord> words = texts_for(file_, path_);
    if (path_.size() == 3 && path_[0] == "variables" && path_[2] == "start") {
      for (const std::string& choice : place_.variables.at(path_[1]).choices) {
        words.push_back({choice});
      }
    }
    if (path_.size() == 2 && path_[0] == "expect") {
      for (const std::string& name : path_[1] == "place"    ? places_()
                                     : path_[1] == "player" ? players_
                                                            : std::set<std::string>()) {
        words.push_back({name});
      }
    }
    for (const SettingsWord& word : words) {
      items.push_back({.label = word.name,
                       .kind = ItemKind::value,
                       .detail = word.detail,
                       .text = is_bare ? toml_string(word.name) : word.name,
                       .documentation = word.documentation});
    }
    if (is_bare) {
      return at(word_, std::move(items));
    }
    items = escaped(std::move(items));
    for (Item& item : items) {
      item.text.append(is_closed_string(*token_) ? 0 : 1, text_[token_->range.begin]);
    }
    return at(token_->kind == Token::string ? inside_string() : word_within(inside_string()), std::move(items));
  }

  SettingsOffer offer_rule() {
    const Range inside = inside_string();
    const Range word = word_within(inside);
    std::string before(slice(text_, {inside.begin, std::max(inside.begin, word.begin)}));
    if (!is_literal_string()) {
      std::erase(before, '\\');
    }
    place_.owner = path_[1];
    place_.is_command = path_[0] == "commands";
    return at(word, escaped(offer_in_rule(place_, before)));
  }

  const PlaceList& places_;
  std::set<std::string> players_;
  std::string_view file_;
  std::string text_;
  Offset cursor_;
  RulePlace place_;
  // Nothing in a comment.
  std::optional<TomlToken> token_;
  // The keys that lead to the cursor's word, and that word.
  SettingsPath path_;
  Range word_;
  bool is_in_header_ = false;
  bool starts_value_ = false;
};

}  // namespace

std::set<std::string> places_under(const World& world, const std::string& settings_path) {
  std::set<std::string> places;
  world.for_each([&](const std::string& path, const Config& config, const Digest& digest) {
    for (const Digest::Scene& scene :
         config.editor->path == settings_path ? digest.scenes : std::span<const Digest::Scene>()) {
      places.insert(relative_path(settings_path, path) + "#" + scene.anchor);
    }
  });
  return places;
}

SettingsOffer complete_settings(std::string_view text, Offset cursor, std::string_view file, const PlaceList& places) {
  const bool is_before_mark = cursor == 0 && text.starts_with(byte_order_mark);
  if (text.size() > max_toml_bytes || is_before_mark) {
    return {{cursor, cursor}};
  }
  SettingsOffer found = SettingsSite(file, text, cursor, places).offer();
  if (found.offer.items.size() > max_items) {
    found.offer = {narrowed(std::move(found.offer.items), slice(text, {found.range.begin, cursor})),
                   /*is_partial=*/true};
  }
  return found;
}

}  // namespace dlg::completion
