#pragma once

// A run of the player, as a terminal shows it.

#include "core/play/player.hpp"
#include "server/cli/story_loader.hpp"
#include "server/cli/terminal.hpp"

namespace server {

// The player and the loader must outlive it. A writer's lines start at the margin, and our notes are indented in
// brackets.
class Transcript {
 public:
  // Prints the seed.
  Transcript(const dlg::Player& player, StoryLoader& loader);

  // What has been played since the last call.
  void print_news();
  void print_menu() const;
  // Unless nothing has changed since the last call: every value, or in a large game those that have changed.
  void print_changed_state();
  // With the undescribed keys that could be set.
  void print_whole_state() const;
  void print_code() const;

 private:
  bool repeats_values() const;
  std::string text_of(const dlg::PlayEvent& event);
  std::string draw_text(const dlg::PlayEvent& draw);
  std::string line_of(const dlg::PlayEvent& event);
  std::string note(std::string_view text, Terminal::Style style = Terminal::Style::faint) const;

  const dlg::Player& player_;
  StoryLoader& loader_;
  Terminal terminal_;
  dlg::Locator locator_;
  std::size_t printed_ = 0;
  bool has_advised_ = false;
  // For each of the player's settables.
  std::vector<std::optional<std::string>> known_values_;
};

}  // namespace server
