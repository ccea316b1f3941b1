#include "core/config/toml.hpp"

#include <algorithm>

#include "core/config/toml_mistake.hpp"
#include "core/config/toml_tokens.hpp"
#include "core/text/conflict_marks.hpp"
#include "core/text/unicode.hpp"

// toml++ asserts things that a broken file such as `[=` makes false, just before it would report them. With NDEBUG it
// lets the optimizer assume them instead. It gets neither.
#undef NDEBUG
#define TOML_ASSERT(expression) static_assert(true)
#define TOML_MAX_NESTED_VALUES dlg::max_toml_depth
#define TOML_ENABLE_FORMATTERS 0
// The compiler reads TOML 1.1.
#define TOML_ENABLE_UNRELEASED_FEATURES 1
#include <toml++/toml.h>

namespace dlg {
namespace {

// The file as the parser gets it, byte for byte in step with the real one.
std::string parser_copy(std::string_view file, std::span<const TomlToken> tokens) {
  std::string copy(file);
  for (std::size_t at = 0; at < copy.size(); ++at) {
    if (copy[at] == '\r' && !file.substr(at).starts_with("\r\n")) {
      copy[at] = '\n';
    }
  }
  // Asking toml++ whether `é` or `Ж` is white space is undefined behaviour. It asks only in bare words and the rest of
  // a value that starts with one, where they are mistakes anyway, and in long strings, which we read from the file.
  bool in_bare_value = false;
  for (const TomlToken& token : tokens) {
    const bool is_string = token.kind == TomlToken::Kind::string;
    const bool ends_value = std::string_view(",]}\r\n").find(file[token.range.begin]) != std::string_view::npos;
    in_bare_value = !ends_value && (in_bare_value || (token.in_value && token.kind == TomlToken::Kind::word));
    if (!is_string || in_bare_value) {
      std::replace_if(
          copy.begin() + token.range.begin, copy.begin() + token.range.end,
          [](char byte) { return static_cast<unsigned char>(byte) > 0x7F; }, '?');
    }
    // toml++ follows a draft of 1.1, which had `+` in bare keys.
    if (token.kind == TomlToken::Kind::word && !token.in_value) {
      std::replace(copy.begin() + token.range.begin, copy.begin() + token.range.end, '+', '?');
    }
  }
  return copy;
}

// The parser limits brackets, but recurses through a dotted key of any length.
std::optional<Range> find_deep_key(std::string_view file, std::span<const TomlToken> tokens) {
  Range key;
  std::size_t dots = 0;
  for (const TomlToken& token : tokens) {
    if (token.kind != TomlToken::Kind::word && token.kind != TomlToken::Kind::string) {
      key = {};
      dots = 0;
      continue;
    }
    key = {key.empty() ? token.range.begin : key.begin, token.range.end};
    dots += token.kind == TomlToken::Kind::word ? std::ranges::count(slice(file, token.range), '.') : 0;
    if (dots >= max_toml_depth) {
      return key;
    }
  }
  return std::nullopt;
}

// Turns the parser's lines and columns, which count characters from 1, into offsets.
class Places {
 public:
  explicit Places(std::string_view copy) {
    for (Offset at = copy.starts_with(byte_order_mark) ? length(byte_order_mark) : 0; at < copy.size();) {
      characters_.push_back(at);
      if (copy[at] == '\n') {
        lines_.push_back(characters_.size());
      }
      at += first_character(copy.substr(at)).size;
    }
    characters_.push_back(length(copy));
  }

  Offset offset(toml::source_position position) const {
    const std::size_t line = std::clamp<std::size_t>(position.line, 1, lines_.size()) - 1;
    const std::size_t column = std::max<std::size_t>(position.column, 1) - 1;
    return characters_[std::min(lines_[line] + column, characters_.size() - 1)];
  }
  Range range(const toml::source_region& region) const { return {offset(region.begin), offset(region.end)}; }

 private:
  std::vector<Offset> characters_;
  std::vector<std::size_t> lines_{0};
};

TomlNode convert(const toml::node& source, std::string_view file, const Places& places) {
  using Kind = TomlNode::Kind;
  TomlNode node{.range = places.range(source.source())};
  if (const toml::table* table = source.as_table()) {
    node.is_inline = table->is_inline();
    for (const auto& [key, value] : *table) {
      TomlNode& child = node.children.emplace_back(convert(value, file, places));
      child.key = key.str();
      child.key_range = places.range(key.source());
    }
    std::ranges::sort(node.children, {}, &TomlNode::key_range);
  } else if (const toml::array* list = source.as_array()) {
    node.kind = Kind::list;
    for (const toml::node& item : *list) {
      node.children.push_back(convert(item, file, places));
    }
  } else if (source.is_string()) {
    node.kind = Kind::text;
    node.text = read_toml_string(slice(file, node.range)).value;
  } else if (const auto* boolean = source.as_boolean()) {
    node.kind = Kind::boolean;
    node.boolean = boolean->get();
  } else if (source.is_number()) {
    node.kind = Kind::number;
  } else {
    node.kind = Kind::date;
  }
  return node;
}

}  // namespace

const TomlNode* TomlNode::find(std::string_view child_key) const {
  const auto found = std::ranges::find(children, child_key, &TomlNode::key);
  return found == children.end() ? nullptr : &*found;
}

std::variant<TomlNode, Diagnostic> parse_toml(std::string_view file) {
  if (file.size() > max_toml_bytes) {
    return Diagnostic(Rule::limit_size, {}, {std::to_string(max_toml_bytes >> 20)});
  }
  if (std::optional<Diagnostic> fault = encoding_fault(file)) {
    return *fault;
  }
  if (const std::vector<Range> marks = conflict_marks(file); !marks.empty()) {
    return Diagnostic(Rule::invalid_config, marks.front(),
                      {"Git put this mark here for a merge conflict. Keep the settings that you want, and delete the "
                       "lines of <, = and >. Until then, this file cannot be read."});
  }
  const std::vector<TomlToken> tokens = toml_tokens(file);
  if (const std::optional<Range> key = find_deep_key(file, tokens)) {
    return Diagnostic(Rule::invalid_config, *key,
                      {"This has more dots than any setting's name, so the file cannot be read. Text needs quotes."});
  }
  const std::string copy = parser_copy(file, tokens);
  const Places places(copy);
  try {
    return convert(toml::parse(copy), file, places);
  } catch (const toml::parse_error& error) {
    return explain_toml_mistake(file, tokens, places.offset(error.source().begin), error.description());
  }
}

Range written_range(std::string_view file, const TomlNode& string, Range part) {
  return written_ranges(file, string, {part}).front();
}

std::vector<Range> written_ranges(std::string_view file, const TomlNode& string, std::vector<Range> parts) {
  const std::vector<Range> origins = read_toml_string(slice(file, string.range)).origins;
  // An empty string's place is between its quotes.
  const Offset end = origins.empty() ? string.range.size() / 2 : origins.back().end;
  for (Range& part : parts) {
    const Offset begin = part.begin < origins.size() ? origins[part.begin].begin : end;
    part = Range{begin, part.empty() || origins.empty() ? begin : origins[part.end - 1].end} + string.range.begin;
  }
  return parts;
}

}  // namespace dlg
