#pragma once

// The small grammars inside a line: names, tags, prefixes, calls, weights and targets. Every view that comes back
// points into the text that went in.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/syntax/node.hpp"

namespace dlg {

constexpr std::string_view arrow_mark = "=>";
constexpr std::string_view default_tag = "default";
// A tag of this name in speech gives its line an id. This is the one place that spells it.
constexpr std::string_view line_id_name = "line";
constexpr std::string_view end_anchor = "END";

// Something as it is written, with its quotes or its `@`, and what it stands for.
struct Spelled {
  std::string_view written;
  std::string_view value;
};

struct TagSyntax {
  std::string_view written;
  Spelled name;
  std::optional<Spelled> value;
  bool reserved = false;

  // If it stands in speech.
  bool is_id() const { return !reserved && name.value == line_id_name && value && !value->value.empty(); }
};

struct PrefixSyntax {
  // With the white space after the colon.
  std::string_view written;
  std::optional<Spelled> name;
  std::optional<Spelled> id;
  std::vector<TagSyntax> tags;
};

// Each reads from the start of the text.
std::string_view leading_identifier(std::string_view text);
std::optional<TagSyntax> leading_tag(std::string_view text);
std::optional<PrefixSyntax> leading_prefix(std::string_view text);

inline std::string line_id_tag(std::string_view id) { return "#" + std::string(line_id_name) + "=" + std::string(id); }

// Less an id at its end, and the white space around that. What is said of a line's words must not turn on its id.
std::string_view before_id(std::string_view text);

inline bool is_identifier(std::string_view text) { return !text.empty() && leading_identifier(text) == text; }

// What a code span holds: a stray_condition, query, command or unknown_code.
struct CodeSyntax {
  Kind kind = Kind::unknown_code;
  std::string_view value;
  std::vector<Spelled> arguments;
  bool unnamed = false;
};

CodeSyntax read_code(std::string_view code);
// The key.
std::optional<std::string_view> read_condition(std::string_view code);
std::optional<Branch> read_keyword(std::string_view code);
std::string_view keyword_of(Branch branch);

struct WeightSyntax {
  WeightKind kind = WeightKind::automatic;
  // The number or the key.
  std::string_view value;
};

std::optional<WeightSyntax> read_weight(std::string_view code);
// A number as weights write it. Infinite if it is too large.
std::optional<double> read_number(std::string_view text);

struct Target {
  std::string_view file;
  std::string_view anchor;

  bool ends_run() const { return file.empty() && anchor == end_anchor; }
  bool is_local_scene() const { return file.empty() && !anchor.empty() && anchor != end_anchor; }
};

Target split_target(std::string_view target);

constexpr std::string_view script_suffix = ".dialogue.md";
// In any letter case, as the compiler takes it.
bool has_script_suffix(std::string_view path);

}  // namespace dlg
