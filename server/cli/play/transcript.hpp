#pragma once

// A run of the player, as a terminal shows it.

#include "core/play/player.hpp"
#include "server/cli/inputs.hpp"
#include "server/cli/terminal.hpp"

namespace server {

// The player and its script must outlive it. A writer's lines start at the margin, and our notes are indented in
// brackets.
class Transcript {
 public:
  // Prints the seed.
  Transcript(const dlg::Player& player, const Input& script);

  // What has been played since the last call, and the command that goes on in another script, if one does.
  void print_news();
  void print_menu() const;
  // The keys that have values, unless they are as they were last printed.
  void print_changed_state();
  // With the undescribed keys that could be set.
  void print_whole_state() const;
  void print_code() const;

 private:
  void print_continuation() const;
  std::string text_of(const dlg::PlayEvent& event);
  std::string draw_text(const dlg::PlayEvent& draw);
  std::string line_of(const dlg::PlayEvent& event);
  std::string note(std::string_view text, Terminal::Style style = Terminal::Style::faint) const;

  const dlg::Player& player_;
  const Input& script_;
  Terminal terminal_;
  dlg::PositionMap positions_;
  std::size_t printed_ = 0;
  std::string printed_state_;
};

}  // namespace server
