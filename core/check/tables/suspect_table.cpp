#include "core/check/tables/suspect_table.hpp"

namespace dlg {

void SuspectTable::note(ChunkRef chunk, Change change) {
  std::uint32_t number = 0;
  for (const Suspect& suspect : chunk.chunk->suspects()) {
    record(by_speaker_, suspect.speaker, {chunk.label, number++}, change);
    touched_.push_back(suspect.speaker);
  }
}

void SuspectTable::refresh(const std::vector<std::string>& come_or_gone, const NameCounts& names, const Cast& cast) {
  const auto review = [&](const std::vector<std::string>& speakers) {
    for (const std::string& speaker : speakers) {
      if (by_speaker_.contains(speaker) && names.is_known(speaker, cast)) {
        known_.insert(speaker);
      } else {
        known_.erase(speaker);
      }
    }
  };
  review(come_or_gone);
  review(touched_);
  touched_ = {};
}

std::vector<Diagnostic> SuspectTable::confirmed(const Snapshot& snapshot) const {
  std::vector<Diagnostic> diagnostics;
  for (const std::string& speaker : known_) {
    for (const Place place : by_speaker_.at(speaker)) {
      const ChunkRef chunk = *snapshot.chunks.at_label(place.label);
      Diagnostic& found = diagnostics.emplace_back(chunk.chunk->suspects()[place.node].diagnostic);
      found.range = found.range + chunk.offset;
    }
  }
  return diagnostics;
}

}  // namespace dlg
