#include "core/syntax/definition_table.hpp"

#include <set>

namespace dlg {

void DefinitionTable::add(const LabelledChunk& chunk) {
  Place place{chunk.label};
  for (const markdown::Definition& definition : chunk.chunk->definitions()) {
    definitions_[{definition.loose_label, definition.label}][place] = &definition;
    ++place.node;
  }
}

void DefinitionTable::remove(const LabelledChunk& chunk) {
  Place place{chunk.label};
  for (const markdown::Definition& definition : chunk.chunk->definitions()) {
    const auto entry = definitions_.find({definition.loose_label, definition.label});
    entry->second.erase(place);
    if (entry->second.empty()) {
      definitions_.erase(entry);
    }
    ++place.node;
  }
}

std::string DefinitionTable::needed_by(std::string_view text) const {
  std::string needed;
  if (definitions_.empty()) {
    return needed;
  }
  std::set<std::string> seen;
  markdown::for_each_label(text, [&](const std::string& loose) {
    if (!seen.insert(loose).second) {
      return;
    }
    for (auto entry = definitions_.lower_bound({loose, ""}); entry != definitions_.end() && entry->first.first == loose;
         ++entry) {
      needed += entry->second.begin()->second->text;
    }
  });
  return needed;
}

}  // namespace dlg
