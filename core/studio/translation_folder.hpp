// What may be written into the folder of a translation. A list there tells the files that we made from all others.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/studio/translation.hpp"

namespace dlg {

constexpr std::string_view translation_list_name = ".dialogue-lsp-translation";

struct FolderPlan {
  // By their places, in the order in which to write them. A run that is cut short can be run again.
  std::vector<std::pair<std::string, std::string>> writes;
  // For each script of an earlier run that the story no longer has. It is left alone.
  std::vector<std::string> notes;
};

struct NamedFolder {
  std::string path;
  // As a message shows it.
  std::string name;
};

// `present` has the folder's list, its scripts and its settings files. Throws std::invalid_argument if the story itself
// or another's work would be written over.
FolderPlan plan_folder(const TranslatedStory& story, const Files& files, const NamedFolder& folder,
                       const Bundle& present);

}  // namespace dlg
