#include "core/check/tables/suspect_table.hpp"

#include "core/text/looks.hpp"

namespace dlg {
namespace {

void include_if(bool holds, const std::string& name, std::set<std::string>& names) {
  if (holds) {
    names.insert(name);
  } else {
    names.erase(name);
  }
}

}  // namespace

void SuspectTable::note(ChunkRef chunk, Change change) {
  std::uint32_t number = 0;
  for (const Suspect& suspect : chunk.chunk->suspects()) {
    const Place place{chunk.label, number++};
    touched_.push_back(suspect.speaker);
    if (suspect.diagnostic.rule == Rule::accidental_speaker) {
      record(strangers_, suspect.speaker, place, change);
      continue;
    }
    const std::string look = look_of(suspect.speaker, Case::counts);
    record(labels_, look, place, change);
    weights_[look] += change == Change::added ? suspect.weight : -suspect.weight;
    if (weights_[look] == 0) {
      weights_.erase(look);
    }
  }
}

void SuspectTable::refresh(const std::vector<std::string>& recounted, const NameCounts& names, const Cast& cast) {
  const auto review = [&](const std::vector<std::string>& speakers) {
    for (const std::string& speaker : speakers) {
      const std::string look = look_of(speaker, Case::counts);
      const auto weight = weights_.find(look);
      const bool recurs = weight != weights_.end() && weight->second >= Suspect::telling_weight;
      include_if(labels_.contains(look) && (recurs || names.usual_spelling(speaker, cast)), look, named_);
      include_if(strangers_.contains(speaker) && names.uses_of(speaker) == 1 && !names.slips().contains(speaker),
                 speaker, lone_);
    }
  };
  review(recounted);
  review(touched_);
  touched_ = {};
}

std::vector<Diagnostic> SuspectTable::confirmed(const Snapshot& snapshot) const {
  std::vector<Diagnostic> diagnostics;
  const auto add = [&](const std::set<std::string>& names, const NameTable& table) {
    for (const std::string& name : names) {
      for (const Place place : table.at(name)) {
        const ChunkRef chunk = *snapshot.chunks.at_label(place.label);
        Diagnostic& found = diagnostics.emplace_back(chunk.chunk->suspects()[place.node].diagnostic);
        found.range = found.range + chunk.offset;
      }
    }
  };
  add(named_, labels_);
  add(lone_, strangers_);
  return diagnostics;
}

}  // namespace dlg
