#include "core/ide/completion/vocabulary.hpp"

#include <algorithm>

#include "core/ide/wording.hpp"

namespace dlg::completion {

std::string Word::usage() const {
  return uses_here > 0 ? count_of(uses_here, "use") + " here" : count_of(uses, "use") + " in other scripts";
}

Vocabulary::Vocabulary(const Viewpoint& from, const Site& site, std::initializer_list<SymbolKind> kinds) {
  from.project.for_each([&](const std::string& path, const Config& /*config*/, const Digest& digest) {
    for (const Digest::Name& name : digest.names) {
      if (std::ranges::find(kinds, name.symbol.kind) == kinds.end()) {
        continue;
      }
      Word& word = words_[name.symbol];
      word.arguments = word.uses == 0 || path == from.path ? name.arguments : word.arguments;
      word.uses += name.uses;
      word.uses_here += path == from.path ? name.uses : 0;
      word.conditions += name.conditions;
    }
  });
  for (const NodeRef node : from.snapshot().path_at(site.range.begin)) {
    if (node.range().contains(site.range.begin)) {
      forget(node);
    }
  }
}

void Vocabulary::forget(NodeRef node) {
  const std::optional<SymbolKind> kind = symbol_kind(node);
  if (const auto entry = kind ? words_.find({*kind, std::string(node.value())}) : words_.end(); entry != words_.end()) {
    --entry->second.uses;
    --entry->second.uses_here;
    entry->second.conditions -= node.is(Kind::guard) || node.is(Kind::stray_condition) ? 1 : 0;
  }
}

std::vector<Word> Vocabulary::words(SymbolKind kind) const {
  std::vector<Word> found;
  for (const auto& [symbol, word] : words_) {
    if (symbol.kind == kind && word.uses > 0 && !symbol.name.empty()) {
      found.emplace_back(word).name = symbol.name;
    }
  }
  std::ranges::stable_sort(found, std::greater(),
                           [](const Word& word) { return std::pair(word.uses_here, word.uses); });
  return found;
}

}  // namespace dlg::completion
