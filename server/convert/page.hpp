// A published page is a head that holds the story, and then the player, which is the same for every story.
#pragma once

#include <string>
#include <string_view>

#include "core/studio/draft.hpp"
#include "protocol/fields.hpp"

namespace server {

// The rest of the page, which scripts/build-page makes.
constexpr std::string_view player_file_name = "player.html";
constexpr std::string_view page_opening =
    "<!doctype html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"generator\" content=\"dialogue-lsp\">\n";

// What the head hands to the player.
struct PageStory {
  dlg::Bundle files;
  std::string start;
  bool follow = false;
  bool debug = false;
  LSP_FIELDS(files, start, follow, debug)
};

// An empty title stands for the story's own. Throws as dlg::draft_of() does.
std::string page_head(const dlg::Story& story, dlg::Scope scope, const std::string& title, bool debug);

// What the page leaves out that its writer may not expect, as a sentence.
std::optional<std::string> note_on_page(const dlg::Story& story);

}  // namespace server
