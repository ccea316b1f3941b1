// A copy of a story in which only the words differ.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/studio/bundle.hpp"
#include "core/studio/gettext.hpp"

namespace dlg {

// A line that stays in its original words.
struct Untranslated {
  enum class Cause : std::uint8_t { missing, fuzzy, outdated, no_id, faulty };

  // Its script's, in the copy.
  std::string place;
  // From 1.
  std::uint32_t line = 0;
  Cause cause = Cause::missing;
  // A sentence.
  std::string message;
};

struct TranslatedStory {
  Bundle files;
  // The path of each that is a copy, by its place.
  std::map<std::string, std::string> originals;
  std::size_t lines = 0;
  std::vector<Untranslated> untranslated;

  bool has_faults() const;
  // "Translated 10 of 12 lines (83%). Left as written: 1 missing and 1 fuzzy."
  std::string summary() const;
};

// Of these scripts, their story's start, and all that they lead to. The copy holds all of `layout` at least. Throws
// std::invalid_argument.
TranslatedStory translate(const World& world, std::vector<std::string> scripts, const Catalog& catalog,
                          Layout layout = {});

}  // namespace dlg
