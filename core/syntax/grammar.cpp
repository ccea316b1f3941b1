#include "core/syntax/grammar.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::array<std::string_view, 3> keywords{"if", "elseif", "else"};

std::string_view consumed(std::string_view text, std::string_view rest) {
  return text.substr(0, text.size() - rest.size());
}

bool take(std::string_view& rest, char mark) {
  const bool found = rest.starts_with(mark);
  rest.remove_prefix(found ? 1 : 0);
  return found;
}

bool take_spaces(std::string_view& rest) {
  const std::size_t before = rest.size();
  rest = trim_start(rest);
  return rest.size() < before;
}

std::optional<Spelled> take_string(std::string_view& rest) {
  const std::size_t close = rest.starts_with('"') ? rest.find('"', 1) : std::string_view::npos;
  if (close == std::string_view::npos) {
    return std::nullopt;
  }
  const Spelled string{rest.substr(0, close + 1), rest.substr(1, close - 1)};
  rest.remove_prefix(close + 1);
  return string;
}

std::optional<Spelled> take_name(std::string_view& rest) {
  const std::string_view identifier = leading_identifier(rest);
  rest.remove_prefix(identifier.size());
  return identifier.empty() ? take_string(rest) : Spelled{identifier, identifier};
}

std::optional<Spelled> take_id(std::string_view& rest) {
  const std::string_view identifier = rest.starts_with('@') ? leading_identifier(rest.substr(1)) : "";
  if (identifier.empty()) {
    return std::nullopt;
  }
  const Spelled id{rest.substr(0, identifier.size() + 1), identifier};
  rest.remove_prefix(id.written.size());
  return id;
}

std::optional<std::string_view> whole_string(std::string_view text) {
  const std::optional<Spelled> string = take_string(text);
  return string && text.empty() ? std::optional(string->value) : std::nullopt;
}

// What stands before a code span's closing `?` or `%`.
std::optional<std::string_view> before_mark(std::string_view code, char mark) {
  code = trim(code);
  return code.ends_with(mark) ? std::optional(trim_end(code.substr(0, code.size() - 1))) : std::nullopt;
}

std::optional<std::vector<Spelled>> read_arguments(std::string_view rest) {
  std::vector<Spelled> arguments;
  while (!rest.empty()) {
    if (!arguments.empty()) {
      take_spaces(rest);
      if (!take(rest, ',')) {
        return std::nullopt;
      }
      take_spaces(rest);
    }
    const std::optional<Spelled> argument = take_string(rest);
    if (!argument) {
      return std::nullopt;
    }
    arguments.push_back(*argument);
  }
  return arguments;
}

std::string_view without_sign(std::string_view text) {
  return text.substr(text.starts_with('+') || text.starts_with('-') ? 1 : 0);
}

}  // namespace

std::string_view leading_identifier(std::string_view text) {
  std::size_t size = 0;
  while (size < text.size()) {
    const Character next = first_character(text.substr(size));
    // The compiler judges UTF-16 units, so a letter outside the Basic Multilingual Plane is none.
    if (next.code > 0xFFFF || !(is_letter(next.code) || next.code == '_' || (size > 0 && is_digit(next.code)))) {
      break;
    }
    size += next.size;
  }
  return text.substr(0, size);
}

std::optional<TagSyntax> leading_tag(std::string_view text) {
  std::string_view rest = text;
  if (!take(rest, '#')) {
    return std::nullopt;
  }
  const bool reserved = take(rest, '#');
  const std::optional<Spelled> name = take_name(rest);
  const bool has_value = name && take(rest, '=');
  const std::optional<Spelled> value = has_value ? take_name(rest) : std::nullopt;
  if (!name || (has_value && !value)) {
    return std::nullopt;
  }
  return TagSyntax{consumed(text, rest), *name, value, reserved};
}

std::optional<PrefixSyntax> leading_prefix(std::string_view text) {
  std::string_view rest = trim_start(text);
  PrefixSyntax prefix{.name = take_name(rest)};
  bool parted = !prefix.name || take_spaces(rest);
  if (parted) {
    prefix.id = take_id(rest);
    parted = !prefix.id || take_spaces(rest);
  }
  while (const std::optional<TagSyntax> tag = parted ? leading_tag(rest) : std::nullopt) {
    prefix.tags.push_back(*tag);
    rest.remove_prefix(tag->written.size());
    parted = take_spaces(rest);
  }
  if ((!prefix.name && !prefix.id && prefix.tags.empty()) || !take(rest, ':')) {
    return std::nullopt;
  }
  prefix.written = consumed(text, trim_start(rest));
  return prefix;
}

std::string_view before_id(std::string_view text) {
  text = trim_end(text);
  const std::size_t mark = text.rfind('#');
  const std::optional<TagSyntax> tag =
      mark != npos && mark > 0 && is_blank(text[mark - 1]) ? leading_tag(text.substr(mark)) : std::nullopt;
  return tag && tag->is_id() && mark + tag->written.size() == text.size() ? trim_end(text.substr(0, mark)) : text;
}

CodeSyntax read_code(std::string_view code) {
  if (const auto key = read_condition(code)) {
    return {Kind::stray_condition, *key};
  }
  if (const auto key = whole_string(code)) {
    return {Kind::query, *key};
  }
  const std::string_view name = leading_identifier(code);
  std::string_view inside = code.substr(name.size());
  if (take(inside, '(') && inside.ends_with(')')) {
    inside.remove_suffix(1);
    if (const auto text = name.empty() ? whole_string(inside) : std::nullopt) {
      return {.kind = Kind::command, .value = *text, .unnamed = true};
    }
    if (auto arguments = name.empty() ? std::nullopt : read_arguments(inside)) {
      return {Kind::command, name, std::move(*arguments)};
    }
  }
  return {Kind::unknown_code, code};
}

std::optional<std::string_view> read_condition(std::string_view code) {
  const std::string_view written = before_mark(code, '?').value_or("");
  const std::string_view key = whole_string(written).value_or(written);
  return key.empty() ? std::nullopt : std::optional(key);
}

std::optional<Branch> read_keyword(std::string_view code) {
  const auto found = std::ranges::find(keywords, trim(code));
  return found == keywords.end() ? std::nullopt : std::optional(static_cast<Branch>(found - keywords.begin()));
}

std::string_view keyword_of(Branch branch) { return keywords.at(static_cast<std::size_t>(branch)); }

std::optional<WeightSyntax> read_weight(std::string_view code) {
  const std::optional<std::string_view> written = before_mark(code, '%');
  if (!written) {
    return std::nullopt;
  }
  if (written->empty()) {
    return WeightSyntax{WeightKind::automatic, *written};
  }
  if (const std::optional<double> number = read_number(*written)) {
    const bool is_valid = *number >= 0 && *number <= std::numeric_limits<double>::max();
    return WeightSyntax{is_valid ? WeightKind::number : WeightKind::invalid, *written};
  }
  if (const std::string word = fold_case(without_sign(*written)); word == "nan" || word == "infinity") {
    return WeightSyntax{WeightKind::invalid, *written};
  }
  return WeightSyntax{WeightKind::dynamic, whole_string(*written).value_or(*written)};
}

std::optional<double> read_number(std::string_view text) {
  const std::string_view digits = without_sign(text);
  const auto points = std::ranges::count(digits, '.');
  if (points > 1 || points == std::ssize(digits) || digits.find_first_not_of(".0123456789") != npos) {
    return std::nullopt;
  }
  const double size = std::strtod(std::string(digits).c_str(), nullptr);
  return text.starts_with('-') && size > 0 ? -size : size;
}

bool has_script_suffix(std::string_view path) {
  return path.size() >= script_suffix.size() &&
         std::ranges::equal(
             path.substr(path.size() - script_suffix.size()), script_suffix, {},
             [](unsigned char byte) { return byte < 0x80 ? to_lower(byte) : byte; },
             [](unsigned char byte) { return char32_t{byte}; });
}

Target split_target(std::string_view target) {
  const std::size_t hash = std::min(target.find('#'), target.size());
  return {target.substr(0, hash), target.substr(std::min(hash + 1, target.size()))};
}

}  // namespace dlg
