#pragma once

// A run of the player, as a terminal shows it.

#include "core/play/player.hpp"
#include "server/cli/terminal.hpp"

namespace server {

// The player must outlive it. A writer's lines start at the margin, and our notes are indented in brackets.
class Transcript {
 public:
  // Prints the seed.
  explicit Transcript(const dlg::Player& player);

  // What has been played since the last call.
  void print_news();
  void print_menu() const;
  // The keys that have values, unless they are as they were last printed.
  void print_changed_state();
  // With the undescribed keys that could be set.
  void print_whole_state() const;
  void print_code() const;

 private:
  std::string text_of(const dlg::PlayEvent& event);
  std::string draw_text(const dlg::PlayEvent& draw);
  std::string line_of(const dlg::PlayEvent& event);
  std::string note(std::string_view text, Terminal::Style style = Terminal::Style::faint) const;

  const dlg::Player& player_;
  Terminal terminal_;
  dlg::PositionMap positions_;
  std::size_t printed_ = 0;
  std::string printed_state_;
};

}  // namespace server
