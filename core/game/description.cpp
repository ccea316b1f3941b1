#include "core/game/description.hpp"

#include <array>
#include <limits>

#include "core/game/name_pattern.hpp"

namespace dlg {
namespace {

using Limits = std::numeric_limits<Value>;

// In the order of VariableType.
constexpr std::array<TypeInfo, 6> types{{
    {"number", Sort::whole, Limits::min(), Limits::max(), 100000},
    {"percent", Sort::whole, 0, 100, 100},
    {"age", Sort::whole, 18, 150, 150},
    {"yesno", Sort::truth, 0, 1, 0},
    {"text", Sort::text, 0, Limits::max(), 0},
    {"dropdown", Sort::text, 0, Limits::max(), 0},
}};

}  // namespace

std::span<const TypeInfo> all_types() { return types; }

std::string sort_name(Sort sort) {
  return sort == Sort::whole ? "a number" : sort == Sort::truth ? "a yes/no" : "a text";
}

Value Texts::number_of(std::string_view text) {
  const auto [entry, is_new] = numbers_.try_emplace(std::string(text), texts_.size());
  if (is_new) {
    texts_.emplace_back(text);
  }
  return entry->second;
}

std::string range_in_words(const Variable& variable) {
  const std::string least = std::to_string(variable.least);
  const std::string most = std::to_string(variable.most);
  if (variable.most == Limits::max()) {
    return variable.least == Limits::min() ? "" : "at least " + least;
  }
  return variable.least == Limits::min() ? "at most " + most : "from " + least + " to " + most;
}

const GameEntry* Description::entry_for(std::string_view key) const {
  if (const auto plain = keys.find(key); plain != keys.end()) {
    return &plain->second;
  }
  for (const std::string& family : families) {
    if (const std::optional<std::string_view> member = NameForm(family).filler_in(key)) {
      if (const GameEntry& entry = keys.at(family); !entry.members || entry.members->contains(*member)) {
        return &entry;
      }
    }
  }
  return nullptr;
}

const GameEntry* Description::find_command(std::string_view name) const {
  const auto found = commands.find(name);
  return found != commands.end() && found->second.is_sound ? &found->second : nullptr;
}

bool names_family(std::string_view name) { return holes_in(name).size() == 1; }

}  // namespace dlg
