#include "core/studio/translation_folder.hpp"

#include <set>
#include <stdexcept>

#include "core/text/hash.hpp"
#include "core/text/unicode.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

constexpr std::string_view list_heading =
    "# dialogue-lsp wrote this folder, and writes over only the files that are as they are listed here.\n";

// Git may change a file's line endings.
std::string list_entry(const std::string& place, std::string text) {
  std::erase(text, '\r');
  return std::to_string(hash_of(text)) + " " + composed(place);
}

std::set<std::string> entries_in(std::string_view list) {
  std::set<std::string> entries;
  for (Offset at = 0; at < list.size(); at = next_line(list, at)) {
    entries.emplace(slice(list, {at, line_end(list, at)}));
  }
  return entries;
}

}  // namespace

FolderPlan plan_folder(const TranslatedStory& story, const Files& files, const NamedFolder& folder,
                       const Bundle& present) {
  const auto refusal = [&](const std::string& reason) {
    return std::invalid_argument("Nothing was written into " + folder.name + ", because " + reason);
  };
  const std::string within = folder.path + (folder.path.ends_with('/') ? "" : "/");
  for (const auto& [place, original] : story.originals) {
    if (files.identity(within + place) == files.identity(original)) {
      throw refusal("it holds the story itself. Name a new folder.");
    }
  }
  const auto old_list = present.find(std::string(translation_list_name));
  const std::set<std::string> ours = entries_in(old_list != present.end() ? old_list->second : "");
  FolderPlan plan;
  std::set<std::string> entries;
  for (const auto& [place, text] : present) {
    // A run that was cut short leaves such a file, and it holds nobody's work.
    if (text.empty()) {
      continue;
    }
    const bool is_ours = ours.contains(list_entry(place, text));
    if (ours.empty() && (has_script_suffix(place) || story.files.contains(place))) {
      throw refusal("it holds " + place + ", which is no translation of ours. Name a new folder.");
    }
    if (!is_ours && story.files.contains(place)) {
      throw refusal(place + " was changed or added there by hand. Put the changes into the .po file and " +
                    "delete that one, or name a new folder.");
    }
    if (is_ours) {
      entries.insert(list_entry(place, text));
    }
    if (is_ours && has_script_suffix(place) && !story.files.contains(place)) {
      plan.notes.push_back(place + " is no longer in the story, and is left in " + folder.name + ".");
    }
  }
  for (const auto& [place, text] : story.files) {
    entries.insert(list_entry(place, text));
    if (const auto old = present.find(place); old == present.end() || old->second != text) {
      plan.writes.emplace_back(place, text);
    }
  }
  std::string list(list_heading);
  for (const std::string& entry : entries) {
    list += entry + "\n";
  }
  if (!plan.writes.empty()) {
    plan.writes.emplace(plan.writes.begin(), translation_list_name, std::move(list));
  }
  return plan;
}

}  // namespace dlg
